/** The one way in which `from` is read, for the command line, the Vite plug-in and the editor. It never writes. */
import { CompileError, type Diagnostic } from "../document/diagnostics.ts";
import type { Files } from "../document/files.ts";
import { type FromContext, type FromKind, type FromReader, type Holder, holdersIn } from "../document/from.ts";
import { type Path, pathText, withValueAt } from "../document/name-ids.ts";
import type { CuewireDocument } from "../document/schema.ts";
import { FileCache } from "./file-cache.ts";

/** Each is loaded when it is first needed. */
const READERS = {
  scene: async () => (await import("../levels/read-scene.ts")).readScene,
  table: async () => (await import("./read-table.ts")).readTable,
} satisfies Record<FromKind, () => Promise<unknown>>;

type Details<Kind extends FromKind> = Awaited<ReturnType<Awaited<ReturnType<(typeof READERS)[Kind]>>>>["details"];

/** What a reader found that is for the editor alone, with the place of the holder that it was found for. */
export type Reading = { [Kind in FromKind]: { kind: Kind; path: Path; details: Details<Kind> } }[FromKind];

export interface Resolved {
  /** With no `from` left. What a holder listed itself keeps its place, ahead of what was read. */
  readonly document: CuewireDocument;
  readonly diagnostics: readonly Diagnostic[];
  /** False if a file could not be read, so that the document lacks its contents. */
  readonly isComplete: boolean;
  /** Every file that was asked for, even one that is missing. The result holds until one of them changes. */
  readonly files: readonly string[];
  readonly readings: readonly Reading[];
}

/** Keep one for as long as a document is being edited: it parses a file again only if its bytes have changed. */
export class Resolver {
  private readonly cache: FileCache;

  constructor(files: Files) {
    this.cache = new FileCache(files);
  }

  /** A bad file never makes it throw. With `holders`, it fills in only those. */
  async resolve(document: CuewireDocument, holders = holdersIn(document)): Promise<Resolved> {
    const pass = this.cache.begin();
    const results = await Promise.all(holders.map((holder) => readHolder(document, holder, pass.cached)));
    return {
      document: results.reduce((filled, { path, value }) => withValueAt(filled, path, value), document),
      diagnostics: results.flatMap(({ diagnostics }) => diagnostics),
      isComplete: results.every(({ reading }) => reading),
      files: pass.end(),
      readings: results.flatMap(({ reading }) => reading ?? []),
    };
  }
}

async function readHolder(
  document: CuewireDocument,
  { kind, path, value }: Holder<{ from: string }>,
  cached: FromContext["cached"],
): Promise<{ path: Path; value: object; diagnostics: Diagnostic[]; reading?: Reading }> {
  const diagnostics: Diagnostic[] = [];
  const report = (diagnostic: Diagnostic): void =>
    void diagnostics.push(diagnostic.file ? diagnostic : { path: pathText([...path, "from"]), ...diagnostic });
  const { from, ...rest } = value;
  try {
    const read = (await READERS[kind]()) as FromReader<object, unknown>;
    const { value: filled, details } = await read(from, rest, { document, path, cached, report });
    return { path, value: filled, diagnostics, reading: { kind, path, details } as Reading };
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown;
    thrown.diagnostics.forEach(report);
    return { path, value: rest, diagnostics };
  }
}
