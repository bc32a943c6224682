import type { CuewireDocument } from "../../document/schema.ts";

/** What a backend holds at one moment. The revision changes whenever that does, and means nothing else. */
export type Held = { readonly revision: string } & (
  | { readonly kind: "document"; readonly document: CuewireDocument }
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
  /** Undefined if it is still at this revision. */
  read(revision?: string): Promise<Held | undefined>;
  /** Returns the new revision, or undefined, having written nothing, if it no longer holds `over`. */
  write(document: CuewireDocument, over: Held): Promise<string | undefined>;
}
