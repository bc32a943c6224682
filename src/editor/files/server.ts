import type { CuewireDocument } from "../../document/schema.ts";
import { parameter } from "./address.ts";

/** What `cuewire edit` was started with. */
export interface Served {
  /** The file's name, and an id that differs between files of one name. */
  readonly file?: { readonly name: string; readonly id: string };
  readonly hasNodes: boolean;
}

export interface DiskVersion {
  readonly revision: string;
  /** Empty if there is no file yet. */
  readonly contents: Blob;
}

export function serverUrl(route: string): string {
  return new URL(`api/${route}?token=${encodeURIComponent(parameter("token") ?? "")}`, location.href).href;
}

/** The page's token is not the server's, and never will be. */
export class AddressExpired extends Error {}

const ANSWER_WITHIN_MS = 30_000;

async function request(route: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(serverUrl(route), {
    ...init,
    cache: "no-store",
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  }).catch(() => {
    throw new Error("cuewire edit is not answering. Is it still running?");
  });
  if (response.ok || response.status === 304 || response.status === 412) return response;
  throw new (response.status === 403 ? AddressExpired : Error)(await response.text());
}

/** Undefined for a page that `cuewire edit` gave no file and no nodes. */
export async function askWhatIsServed(): Promise<Served | undefined> {
  return parameter("token") === null ? undefined : ((await (await request("served")).json()) as Served);
}

/** Undefined if the file is still at `revision`. */
export async function fetchFile(revision = '"none"'): Promise<DiskVersion | undefined> {
  const response = await request("file", { headers: { "If-None-Match": revision } });
  return response.ok ? { revision: response.headers.get("ETag")!, contents: await response.blob() } : undefined;
}

/** Returns the new revision, or undefined, having written nothing, if the file is no longer at `revision`. */
export async function putFile(document: CuewireDocument, revision: string): Promise<string | undefined> {
  const response = await request("file", {
    method: "PUT",
    headers: { "If-Match": revision },
    body: JSON.stringify(document),
  });
  return response.ok ? response.headers.get("ETag")! : undefined;
}
