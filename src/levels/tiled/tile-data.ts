/** The global tile ids of a layer or a chunk, in each way that Tiled stores them. */
import { isList } from "../../runtime/values/types.ts";
import { refuse } from "../model/limits.ts";
import type { TiledLayer } from "./schema.ts";

const MOST_GID = 0xffff_ffff;

/** There are exactly `cells` of them, or none. Data that would unpack to more is refused without unpacking the rest. */
export async function gidsOf(data: unknown, cells: number, layer: TiledLayer): Promise<Uint32Array> {
  const damaged = (cause: string): never => refuse(`The tiles of the layer "${layer.name}" are damaged: ${cause}.`);
  const wrongLength = (): never => damaged(`there should be ${cells} of them`);
  if (isList(data)) {
    const isGid = (gid: unknown): boolean => typeof gid === "number" && gid >>> 0 === gid;
    if (!data.every(isGid)) damaged("one is not a tile's number");
    return data.length === cells || data.length === 0 ? Uint32Array.from(data as number[]) : wrongLength();
  }
  if (data !== undefined && typeof data !== "string") return damaged("they are neither a list nor text");
  if (!data?.trim()) return new Uint32Array(0);
  if (layer.encoding === "csv") return fromCsv(data, cells) ?? damaged(`they are not ${cells} numbers and commas`);
  if (layer.encoding !== "base64") return damaged(`"${layer.encoding}" is no encoding of Tiled's`);
  const packed = fromBase64(data) ?? damaged("they are not base64");
  const unpack = UNPACKERS.get(layer.compression) ?? damaged(`"${layer.compression}" is no compression of Tiled's`);
  const bytes = await unpack(packed, cells * 4);
  if (bytes?.length !== cells * 4)
    return layer.compression
      ? damaged(`their ${layer.compression} data does not unpack to ${cells} tiles`)
      : wrongLength();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Uint32Array(cells).map((_, i) => view.getUint32(i * 4, true));
}

function fromCsv(text: string, cells: number): Uint32Array | undefined {
  const gids = new Uint32Array(cells);
  let [at, gid] = [0, -1];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 48 && code <= 57) gid = Math.max(gid, 0) * 10 + code - 48;
    else if (code === 44 && gid >= 0) {
      gids[at++] = gid;
      gid = -1;
    } else if (code > 32) return undefined;
    if (gid > MOST_GID) return undefined;
  }
  if (gid >= 0) gids[at++] = gid;
  return at === cells ? gids : undefined;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> | undefined {
  try {
    const characters = atob(text);
    return new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
  } catch {
    return undefined;
  }
}

/** Gives no more than `length` bytes, or undefined if the data is bad. */
type Unpacker = (packed: Uint8Array<ArrayBuffer>, length: number) => Promise<Uint8Array | undefined>;

const UNPACKERS = new Map<string, Unpacker>([
  ["", async (bytes) => bytes],
  ["zlib", inflater("deflate")],
  ["gzip", inflater("gzip")],
  [
    "zstd",
    async (packed, length) => {
      const decoder = new (await import("zstddec")).ZSTDDecoder();
      await decoder.init();
      // Given no length, it would believe the data's own.
      return decoder.decode(packed, Math.max(length, 1));
    },
  ],
]);

/** A stream unpacks all that it is given at once, and each byte can become a thousand. */
const PACKED_BYTES_AT_ONCE = 4096;

function inflater(format: CompressionFormat): Unpacker {
  return async (packed, length) => {
    let given = 0;
    const source = new ReadableStream<BufferSource>({
      pull: (stream) =>
        given < packed.length
          ? stream.enqueue(packed.subarray(given, (given += PACKED_BYTES_AT_ONCE)))
          : stream.close(),
    });
    const reader = source.pipeThrough(new DecompressionStream(format)).getReader();
    const bytes = new Uint8Array(length);
    let filled = 0;
    try {
      for (let piece; (piece = (await reader.read()).value); filled += piece.length) {
        if (filled + piece.length > length) {
          await reader.cancel();
          return undefined;
        }
        bytes.set(piece, filled);
      }
    } catch {
      return undefined;
    }
    return bytes.subarray(0, filled);
  };
}
