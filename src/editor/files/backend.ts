import type { CuewireDocument } from "../../document/schema.ts";

/** Where one open file is kept. Each opening has its own, so a late save can never land on another file. */
export interface FileBackend {
  readonly id: string;
  /** For "Saved …", such as "in this browser". */
  readonly where: string;
  /** The version that it holds. */
  readonly saved: CuewireDocument | undefined;
  /** It is an example or a new file, and has not been touched. */
  readonly isUnstored?: boolean;
  /** Throws an error whose message tells the designer why it could not. */
  save(document: CuewireDocument): Promise<void>;
  /** Puts the open document somewhere else for now, because a save is slow. Never throws. */
  rescue?(): Promise<void>;
  /** Whether saving will resume after this failure, as a sentence, if that is not certain. */
  outlookAfter?(thrown: unknown): string;
  /** Looks for changes made elsewhere. Never called during a save. */
  poll?(): Promise<void>;
  /** The file is no longer the open one. */
  close?(): void;
}

/** A save that waits for the designer, who has already been told why. */
export class SaveHeld extends Error {}
