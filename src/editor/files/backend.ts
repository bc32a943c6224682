import type { CuewireDocument } from "../../document/schema.ts";
import type { Offer } from "../../levels/offers.ts";
import type { NamedFiles } from "../stores/named-files.ts";
import type { Read } from "./read.ts";

/** What a backend holds at one moment. The revision changes whenever that does, and means nothing else. */
export type Held = { readonly revision: string } & (
  | ({ readonly kind: "document" } & Read)
  | { readonly kind: "nothing" }
  | { readonly kind: "unreadable"; readonly cause: string; readonly contents: Blob }
);

/** Where one document is kept. It only reads and writes. Its errors' messages tell the designer why it could not. */
export interface FileBackend {
  /** The same whenever this file is opened. Its history is kept under it. */
  readonly id: string;
  readonly place: "disk" | "browser";
  /** What notices call it, if not by the document's title. */
  readonly name?: string;
  /** Its document is joined from parts. */
  readonly isProject?: boolean;
  readonly named: FileStore;
  /** Undefined if it is still at this revision. */
  read(revision?: string): Promise<Held | undefined>;
  /** Returns the new revision, or undefined, having written nothing, if it no longer holds `over`. */
  write(document: CuewireDocument, over: Held): Promise<string | undefined>;
}

/** A file that the designer has dropped or chosen. */
export interface GivenFile {
  /** Its name, or its path from a folder that was given. */
  readonly path: string;
  readonly file: File;
  readonly handle?: FileSystemFileHandle;
}

/** Where the files that a document names come from. */
export interface FileStore extends NamedFiles {
  /** Says whether any has changed since it was read. */
  refresh(): Promise<boolean>;
  /** The levels and spreadsheets that there are to choose from. */
  offers(): Promise<Offer[]>;
  /** Makes these files available if it can, and says what a `from` could be for each. */
  take(given: readonly GivenFile[]): Promise<Offer[][]>;
}
