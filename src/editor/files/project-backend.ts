import { inFile } from "../../document/files.ts";
import { type CuewireDocument, FORMAT_VERSION } from "../../document/schema.ts";
import { isEmptyPart, joinParts, type Part, PROJECT_FILE, splitIntoParts } from "../../project/parts.ts";
import type { FileBackend, FileStore, Held } from "./backend.ts";
import { mergeNotesOf, type Read, readDocument, whyUnreadable } from "./read.ts";
import { readFiles, request, type ServedFile } from "./server.ts";

type Manifest = readonly (readonly [path: string, hash: string])[];

/** It has no document if it is not one. */
type KnownPart = { readonly hash: string } & Partial<Read>;

const BLANK_PART: CuewireDocument = { cuewire: FORMAT_VERSION, graphs: [] };

/** The project of `cuewire edit`. It reads the parts that have changed, and writes those that an edit has. */
export class ProjectBackend implements FileBackend {
  readonly place = "disk";
  readonly isProject = true;
  readonly id: string;
  readonly name: string;
  /** As last read or written, by path. */
  private parts = new Map<string, KnownPart>();

  constructor(
    { id, name }: ServedFile,
    readonly named: FileStore,
  ) {
    this.id = id;
    this.name = name;
  }

  /** Those that could be read. */
  get savedParts(): Part[] {
    return [...this.parts].flatMap(([path, { document }]) => (document ? { path, document } : []));
  }

  async read(known = '"none"'): Promise<Held | undefined> {
    const documents = new Map([...this.parts.values()].flatMap((part) => (part.document ? [[part.hash, part]] : [])));
    const response = await askForParts(known, [...documents.keys()]);
    if (!response.ok) return undefined;
    const revision = response.headers.get("ETag")!;
    const { index, files } = await readFiles<Manifest>(response);
    const causes = index.some(([path]) => path === PROJECT_FILE) ? [] : [`Its ${PROJECT_FILE} has been deleted.`];
    const parts = await Promise.all(
      index.map(async ([path, hash]) => {
        const read = await Promise.resolve(
          documents.get(hash) ?? readDocument(files.get(hash)!, { path, isPart: true }),
        ).catch((thrown: unknown) => {
          const cause = whyUnreadable(inFile(path, thrown));
          return void causes.push(cause.startsWith(path) ? cause : `${path}: ${cause}`);
        });
        return [path, { hash, ...read } as KnownPart] as const;
      }),
    );
    let document: CuewireDocument | undefined;
    try {
      if (causes.length === 0) document = joinParts(parts.map(([path, part]) => ({ path, document: part.document! })));
    } catch (thrown) {
      causes.push(whyUnreadable(thrown));
    }
    const held: Held = document
      ? { kind: "document", revision, document, mergeNotes: mergeNotesOf(parts.map(([, part]) => part)) }
      : index.length === 0
        ? { kind: "nothing", revision }
        : { kind: "unreadable", revision, cause: causes[0]!, contents: await wholeText() };
    this.parts = new Map(parts);
    return held;
  }

  async write(edited: CuewireDocument, { revision }: Held): Promise<string | undefined> {
    const paths = new Set([PROJECT_FILE, ...this.parts.keys()]);
    const before = Array.from(paths, (path): Part => ({
      path,
      document: this.parts.get(path)?.document ?? BLANK_PART,
    }));
    const after = splitIntoParts(edited, before);
    const changes = after.flatMap(({ path, document, isChanged }) =>
      isChanged || !this.parts.get(path)?.document || this.parts.get(path)!.mergeNotes
        ? [[path, isEmptyPart({ path, document }) ? null : document]]
        : [],
    );
    const response = await request("parts", {
      method: "PUT",
      headers: { "If-Match": revision },
      body: JSON.stringify(changes),
    });
    if (!response.ok) return undefined;
    // These share with the page's document, so the next comparison is quick.
    const documents = new Map(after.map(({ path, document }) => [path, document]));
    const hashes = new Map((await response.json()) as Manifest);
    this.parts = new Map(
      after.flatMap(({ path }) =>
        hashes.has(path) ? [[path, { hash: hashes.get(path)!, document: documents.get(path) }]] : [],
      ),
    );
    return response.headers.get("ETag")!;
  }
}

function askForParts(revision: string, hashes: readonly string[]): Promise<Response> {
  return request("parts", { method: "POST", headers: { "If-None-Match": revision }, body: JSON.stringify(hashes) });
}

/** Every part, each under its path. While one is unreadable, what the others hold is in no history either. */
async function wholeText(): Promise<Blob> {
  const { index, files } = await readFiles<Manifest>(await askForParts('"none"', []));
  return new Blob(index.flatMap(([path, hash]) => [`==> ${path} <==\n`, files.get(hash)!, "\n"]));
}
