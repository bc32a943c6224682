/**
 * Whole characters, as a reader sees them: Unicode's grapheme clusters. Some engines that run built graphs have no
 * `Intl.Segmenter`, and the rest differ by their version of Unicode, so the rules are spelt out here.
 */

/** Accents, vowel signs, skin tones, joiners and the letters of a region's flag. */
const EXTEND = String.raw`[\p{M}\p{Emoji_Modifier}\u200c\u200d\u0e33\u0eb3\uff9e\uff9f\u{e0020}-\u{e007f}]`;
/** A virama joins the consonants on either side of it into one syllable. */
const CONJUNCT = String.raw`[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d\u1039\u17d2]${EXTEND}{0,4}(?=\p{L})[\u0900-\u17ff]`;
const JOINED_EMOJI = String.raw`\u200d\p{Extended_Pictographic}`;
const FLAG = String.raw`[\u{1f1e6}-\u{1f1ff}]{2}`;
/** A Korean syllable that is spelt in parts: leading consonants, then vowels and trailing consonants. */
const HANGUL = String.raw`[\u1100-\u115f]*[\u1100-\u11ff\uac00-\ud7a3][\u1160-\u11ff]*`;

const CHARACTER = /* @__PURE__ */ new RegExp(
  String.raw`\r\n|\p{Cc}|(?:${FLAG}|${HANGUL}|.)(?:${CONJUNCT}|${JOINED_EMOJI}|${EXTEND})*`,
  "gsu",
);

/** A flag, a joined emoji, a letter with its accents and a Hindi syllable are each one. */
export function characters(text: string): string[] {
  return text.match(CHARACTER) ?? [];
}
