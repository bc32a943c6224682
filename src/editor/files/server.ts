import { parameter } from "./address.ts";

export interface ServedFile {
  readonly name: string;
  /** It differs between files of one name. */
  readonly id: string;
  readonly isProject: boolean;
}

/** What `cuewire edit` was started with. */
export interface Served {
  readonly file?: ServedFile;
  readonly hasNodes: boolean;
  /** The game's page, when Vite serves both. */
  readonly gameUrl?: string;
}

export function serverUrl(route: string): string {
  return new URL(`api/${route}?token=${encodeURIComponent(parameter("token") ?? "")}`, location.href).href;
}

export function socketTo(path: string, parameters: Record<string, string> = {}): WebSocket {
  const query = new URLSearchParams({ ...parameters, token: parameter("token") ?? "" });
  return new WebSocket(`ws://${location.host}${path}?${query}`);
}

const ANSWER_WITHIN_MS = 15_000;
const RESTARTED = "cuewire edit has been restarted, and no longer answers this page. Open the address that it printed.";

/** An answer that is not `ok` says that the file is, or is no longer, at the revision asked about. Any other throws. */
export async function request(route: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(serverUrl(route), {
    ...init,
    cache: "no-store",
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  }).catch(() => {
    throw new Error("cuewire edit is not answering. Is it still running?");
  });
  if (response.ok || response.status === 304 || response.status === 412) return response;
  throw new Error(response.status === 403 ? RESTARTED : await response.text());
}

/** Undefined for a page that `cuewire edit` gave no file and no nodes. */
export async function askWhatIsServed(): Promise<Served | undefined> {
  return parameter("token") === null ? undefined : ((await (await request("served")).json()) as Served);
}

/** An answer that has some JSON, and files by name. */
export async function readFiles<Index>(
  response: Response,
): Promise<{ index: Index; files: ReadonlyMap<string, Uint8Array<ArrayBuffer>> }> {
  const bytes = new Uint8Array(await response.arrayBuffer());
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const [index, sizes] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))) as [Index, [string, number][]];
  return { index, files: new Map(sizes.map(([name, size]) => [name, bytes.slice(at, (at += size))])) };
}
