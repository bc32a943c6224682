/** Why's answer without links, for a terminal. */
import { secondsText } from "../../definition/explain.ts";
import { briefText, type ObservedValue } from "../trace/observed-values.ts";
import type { Explanation } from "./why.ts";
import type { Sentence } from "./words.ts";

/** Each value once, as its label and its text. */
export function distinctValues(values: readonly ObservedValue[] = []): [label: string, text: string][] {
  const texts = values.map(([label, value]): [string, string] => [label, briefText(value)]);
  return [...new Map(texts.map((pair) => [pair.join(" "), pair])).values()];
}

export function sentenceText({ node, self, text, observed }: Sentence): string {
  const subject = node && `${self === undefined ? "" : `${self}'s `}${node.document.id} `;
  const values = distinctValues(observed).map(([label, value]) => ` [${label} = ${value}]`);
  return `${subject ?? ""}${text}${values.join("")}`;
}

function chainLines(sentences: readonly Sentence[]): string[] {
  return sentences.map((sentence, i) => {
    const { micros } = sentence;
    const time = micros === undefined || micros === sentences[i - 1]?.micros ? "" : secondsText(micros);
    return `${time.padStart(11)}  ${sentenceText(sentence)}`;
  });
}

const TITLES = { stopped: "Stopped", waiting: "Waiting", idle: "Idle" };

export function explanationLines({ headline, fired, obstacles }: Explanation): string[] {
  const findings = (isIdle: boolean): string[] =>
    obstacles
      .filter(({ kind }) => (kind === "idle") === isIdle)
      .flatMap((obstacle) => [`${TITLES[obstacle.kind]}: ${sentenceText(obstacle)}`, ...chainLines(obstacle.chain)]);
  const firing = fired ? ["What fired it:", ...chainLines(fired.chain)] : [];
  return [sentenceText(headline), ...findings(false), ...firing, ...findings(true)];
}
