/** The files besides its own that `cuewire edit` gives the page: those that the saved document leads to, and no others. */
import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { filesFrom } from "../../build/graph-file.ts";
import { type Files, folderOf, pathIn } from "../../document/files.ts";
import { holdersIn } from "../../document/from.ts";
import type { SceneDocument } from "../../document/schema.ts";
import { hasEnding, kindOfFile, LEVEL_ENDINGS, SHEET_ENDINGS, splitFrom } from "../../levels/kinds.ts";
import { type Offer, offersOf } from "../../levels/offers.ts";
import { readLevel } from "../../levels/read-level.ts";
import { isSkippedFolder, PART_ENDING, type Part, PROJECT_FILE } from "../../project/parts.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { hashOf, StatCache } from "./stamp.ts";

/** A file, or with an ending, the names of a folder's files that have it. */
export type Question = readonly [path: string, ending?: string];

export type Reply = { readonly stamp: string } & (
  | { readonly kind: "found" | "missing" | "unnamed" }
  | { readonly kind: "refused"; readonly cause: string }
);

type Source = Pick<SceneDocument, "classesFrom"> & { readonly from: string; readonly isLevel: boolean };

const UNNAMED: Reply = { kind: "unnamed", stamp: "unnamed" };
const OTHER_KIND = "It is not a level, a tileset, a picture or a CSV file, and cuewire edit hands out nothing else.";

/** How far above the project its game's own folder is looked for, and how many entries are looked at below that. */
const SEARCH = { foldersAbove: 3, entries: 20_000, jsonBytes: 16_000_000 };

export class NamedFiles {
  private readonly disk: Required<Files>;
  private readonly replies = new StatCache((file) => this.look(file));
  /** What reading each level asked, with the stamps that it was given. A picture is only named, and has none. */
  private readonly readings = new Map<string, Promise<Map<string, string | undefined>>>();

  constructor(
    private readonly folder: string,
    private readonly parts: () => readonly Part[],
  ) {
    this.disk = filesFrom(folder);
  }

  /** A stamp changes whenever the answer to its question does. */
  async ask(questions: readonly Question[]): Promise<Reply[]> {
    const sources = this.sources();
    const named = new Set(sources.map(({ from, isLevel }) => keyOf([isLevel ? splitFrom(from)[0] : from])));
    const levels = sources.filter(({ isLevel }) => isLevel).values();
    const replies: Reply[] = [];
    for (const question of questions) {
      // Levels are read only as far as it takes to find one that leads to the file.
      for (let level; !named.has(keyOf(question)) && (level = levels.next().value);)
        for (const key of (await this.askedBy(level)).keys()) named.add(key);
      replies.push(named.has(keyOf(question)) ? this.reply(question) : UNNAMED);
    }
    return replies;
  }

  /** Call only for a question whose reply is `found`. A list is JSON. */
  async contentsOf([path, ending]: Question): Promise<Uint8Array | string | undefined> {
    return ending === undefined ? this.disk.read(path) : JSON.stringify(await this.disk.list(path, ending));
  }

  /** The levels and spreadsheets in the game's folder, by name alone, for the designer to choose from. */
  async offers(): Promise<Offer[]> {
    const above = Array.from({ length: SEARCH.foldersAbove + 1 }, (_, i) => "../".repeat(i));
    const isGames = (up: string): boolean =>
      ["package.json", ".git"].some((name) => existsSync(join(this.folder, up, name)));
    const folders = new Set([pathIn("", above.find(isGames) ?? ""), ""].reverse());
    const offers: Offer[] = [];
    let left = SEARCH.entries;
    for (const folder of folders) {
      for (const entry of entriesOf(resolve(this.folder, folder))) {
        if (left-- <= 0) return offers;
        const path = pathIn(folder, entry.name);
        const file = resolve(this.folder, path);
        if (entry.isDirectory() && !isSkippedFolder(entry.name) && file !== this.folder) folders.add(path);
        const isJson = hasEnding(path, [".json"]) && !hasEnding(path, [PART_ENDING, PROJECT_FILE]);
        if (!entry.isFile() || !(isJson || hasEnding(path, [...LEVEL_ENDINGS, ...SHEET_ENDINGS]))) continue;
        try {
          const { size } = statSync(file);
          if (!isJson || size <= SEARCH.jsonBytes)
            offers.push(...(await offersOf(path, size, () => this.disk.read(path) as Uint8Array)));
        } catch {
          // A file that cannot be read is no use to offer.
        }
      }
    }
    return offers;
  }

  private sources(): Source[] {
    return this.parts().flatMap(({ path, document }) =>
      holdersIn(document).map(({ kind, value }) => {
        const { from, classesFrom } = value as Source;
        const whole = (named: string): string => pathIn(folderOf(path), named);
        return { from: whole(from), classesFrom: classesFrom && whole(classesFrom), isLevel: kind === "scene" };
      }),
    );
  }

  private async askedBy(level: Source): Promise<ReadonlyMap<string, unknown>> {
    const key = JSON.stringify(level);
    const isCurrent = ([asked, stamp]: [string, string | undefined]): boolean =>
      stamp === undefined || this.reply(JSON.parse(asked) as Question).stamp === stamp;
    const known = await this.readings.get(key);
    if (known && [...known].every(isCurrent)) return known;
    return this.readings.set(key, this.readThrough(level)).get(key)!;
  }

  private async readThrough({ from, classesFrom }: Source): Promise<Map<string, string | undefined>> {
    const asked = new Map<string, string | undefined>();
    const note = (...question: Question): Reply => {
      const reply = this.reply(question);
      asked.set(keyOf(question), reply.stamp);
      return reply;
    };
    const files: Files = {
      read: (path) => (note(path).kind === "found" ? this.disk.read(path) : undefined),
      list: (folder, ending) => (note(folder, ending), this.disk.list(folder, ending)),
    };
    // The page reads as far as this did, and says what is wrong.
    const level = await readLevel(from, files, classesFrom).catch(() => undefined);
    const drawn = level?.kind === "tiles" ? level.tiles.flatMap(({ picture }) => picture.file ?? []) : level?.files;
    for (const path of drawn ?? []) asked.set(keyOf([path]), asked.get(keyOf([path])));
    return asked;
  }

  private reply([path, ending]: Question): Reply {
    if (ending === undefined) return this.replies.get(resolve(this.folder, path));
    return { kind: "found", stamp: JSON.stringify(this.disk.list(path, ending)) };
  }

  /** It goes by what a link leads to, so that no name can pass another kind of file off as a picture. */
  private look(file: string): Reply {
    try {
      const bytes = this.disk.read(file) as Uint8Array | undefined;
      if (!bytes) return { kind: "missing", stamp: "missing" };
      if (!kindOfFile(realpathSync(file), () => new TextDecoder().decode(bytes))) throw new Error(OTHER_KIND);
      return { kind: "found", stamp: hashOf(bytes) };
    } catch (thrown) {
      return { kind: "refused", stamp: messageOf(thrown), cause: messageOf(thrown) };
    }
  }
}

function keyOf([path, ending]: Question): string {
  return JSON.stringify(ending === undefined ? [pathIn("", path)] : [pathIn("", path), ending]);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
