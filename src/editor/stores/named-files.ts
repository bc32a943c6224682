import { create } from "zustand";
import type { Files } from "../../document/files.ts";

/** The level files, tilesets, pictures and spreadsheets that the open document can name. Cuewire never writes them. */
export interface NamedFiles extends Required<Files> {
  /** A file's bytes are the same object until it changes. */
  read(path: string): Promise<Uint8Array | undefined>;
}

interface NamedFilesState {
  readonly files: NamedFiles;
  /** Goes up whenever one of them changes, appears or goes. */
  readonly changes: number;
}

export const useNamedFiles = create<NamedFilesState>(() => ({
  files: { read: async () => undefined, list: () => [] },
  changes: 0,
}));

/** For a file that a `Drawing` lists. Undefined if it is missing or cannot be read. Ask again when `changes` goes up. */
export function readPicture(path: string): Promise<Uint8Array | undefined> {
  return useNamedFiles
    .getState()
    .files.read(path)
    .catch(() => undefined);
}

export function noteNamedFilesChanged(): void {
  useNamedFiles.setState(({ changes }) => ({ changes: changes + 1 }));
}
