/** The files that a level is drawn from, as URLs. */
import { create } from "zustand";
import type { Drawing } from "../../../levels/model/drawing.ts";
import { readPicture, useNamedFiles } from "../../stores/named-files.ts";
import { useFills } from "../../stores/resolved.ts";

/** Goes up whenever a level may look different at the same moment, so that whatever shows it is drawn again. */
export const useArtChanges = create<number>(() => 0);

export function noteArtChanged(): void {
  useArtChanges.setState((changes) => changes + 1, true);
}

useNamedFiles.subscribe(noteArtChanged);
useFills.subscribe(({ fills }, before) => fills !== before.fills && noteArtChanged());

/** By path. A file that is missing has none. */
export type Urls = ReadonlyMap<string, string>;

const urlsByBytes = new WeakMap<Uint8Array, string>();
const unused = new FinalizationRegistry<string>((url) => URL.revokeObjectURL(url));

function urlOf(bytes: Uint8Array, path: string): string {
  if (!urlsByBytes.has(bytes)) {
    // A browser tells every other kind of picture by its bytes.
    const type = /\.svg$/i.test(path) ? "image/svg+xml" : "";
    urlsByBytes.set(bytes, URL.createObjectURL(new Blob([bytes as BlobPart], { type })));
    unused.register(bytes, urlsByBytes.get(bytes)!);
  }
  return urlsByBytes.get(bytes)!;
}

const asked = new WeakMap<Drawing, { at: object; urls?: Urls; bytes?: unknown }>();

/** Undefined until they have been read. It is the same object until one of the files changes. */
export function urlsOf(drawing: Drawing): Urls | undefined {
  const [at, before] = [useNamedFiles.getState(), asked.get(drawing)];
  if (before?.at === at) return before.urls;
  const entry = { ...before, at };
  asked.set(drawing, entry);
  void Promise.all(drawing.files.map(readPicture)).then((bytes) => {
    const urls = new Map(
      drawing.files.flatMap((path, i) => (bytes[i] ? [[path, urlOf(bytes[i], path)] as const] : [])),
    );
    if (entry.urls && [...urls].join() === [...entry.urls].join()) return;
    // The URLs last as long as their bytes do.
    Object.assign(entry, { urls, bytes });
    noteArtChanged();
  });
  return entry.urls;
}
