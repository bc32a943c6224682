import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import sirv from "sirv";
import { CompileError } from "../../document/diagnostics.ts";
import { FILE_LIMITS, MOST_FILE_BYTES } from "../../document/limits.ts";
import { parseDocument } from "../../document/parse.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { Failure } from "../shared/failure.ts";
import type { EditedFile } from "./edited-file.ts";
import { bundleNodes } from "./nodes-bundle.ts";

export interface EditServerOptions {
  /** The folder of the built editor. */
  readonly editor: string;
  readonly file?: EditedFile;
  readonly nodes?: string;
  readonly port?: number;
}

type Answer = [status: number, body?: string | Buffer, headers?: Record<string, string>];

const LOOPBACK = "127.0.0.1";
/** A browser keeps recent files for each port, so the same one is used whenever it is free. */
const USUAL_PORT = 4733;
const WRONG_TOKEN = "Open the whole address that cuewire edit printed. It changes each time the command starts.";

/** Listens on loopback. A file or nodes are given only to a page that has the token in `url`. */
export async function startEditServer(options: EditServerOptions): Promise<{ server: Server; url: string }> {
  const token = options.file || options.nodes !== undefined ? randomBytes(16).toString("hex") : undefined;
  const serveEditor = sirv(options.editor, { dev: true, etag: true });

  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<Answer | void> => {
    if (!isFromOwnPage(request)) return [403, "cuewire edit answers only its own page."];
    const { pathname, searchParams } = new URL(request.url!, `http://${LOOPBACK}`);
    const isApi = pathname.startsWith("/api/");
    // Without its token the page would open, but quietly save nothing to the file.
    const needsToken = isApi || (token !== undefined && /^\/(index(\.html)?)?$/.test(pathname));
    if (needsToken && !isToken(searchParams.get("token") ?? "", token)) return [403, WRONG_TOKEN];
    if (isApi) return answerApi(request, `${request.method} ${pathname}`, options);
    serveEditor(request, response);
  };
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("X-Content-Type-Options", "nosniff");
    void handle(request, response)
      .catch((thrown: unknown): Answer => [
        thrown instanceof CompileError ? 400 : 500,
        `${messageOf(thrown).replace(/\.$/, "")}.`,
      ])
      .then(
        (answer) =>
          answer &&
          response
            .writeHead(answer[0], {
              "Content-Type": "text/plain; charset=utf-8",
              "Cache-Control": "no-store",
              ...answer[2],
            })
            .end(answer[1]),
      );
  });

  await listen(server, options.port);
  const { port } = server.address() as AddressInfo;
  return { server, url: `http://${LOOPBACK}:${port}/${token === undefined ? "" : `?token=${token}`}` };
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), "listening");
  } catch (thrown) {
    const isTaken = (thrown as NodeJS.ErrnoException).code === "EADDRINUSE";
    if (isTaken && port === undefined) return listen(server, 0);
    throw new Failure(isTaken ? `Port ${port} is in use. Choose another with --port.` : messageOf(thrown));
  }
}

/** Checking the host stops another site's name being pointed at this machine. The port may be a forwarded one. */
function isFromOwnPage({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

function isToken(given: string, token: string | undefined): boolean {
  const bytes = Buffer.from(given);
  return bytes.length === token?.length && timingSafeEqual(bytes, Buffer.from(token));
}

async function answerApi(request: IncomingMessage, route: string, { file, nodes }: EditServerOptions): Promise<Answer> {
  const { headers } = request;
  if (route === "GET /api/served") {
    const served = { file: file && { name: file.name, id: file.id }, hasNodes: nodes !== undefined };
    return [200, JSON.stringify(served), { "Content-Type": "application/json" }];
  }
  if (route === "GET /api/nodes.js" && nodes !== undefined)
    return [200, bundleNodes(nodes), { "Content-Type": "text/javascript; charset=utf-8" }];
  if (route === "GET /api/file" && file) {
    const { contents, revision } = file.read();
    return headers["if-none-match"] === revision ? [304] : [200, contents, { ETag: revision }];
  }
  if (route === "PUT /api/file" && file) {
    // UTF-8 takes at most three bytes for each UTF-16 unit. Parsing applies the limit itself.
    if (!(Number(headers["content-length"]) <= MOST_FILE_BYTES))
      return [413, `A file can be at most ${FILE_LIMITS.characters} characters long.`];
    const revision = file.write(parseDocument(await text(request)), headers["if-match"]);
    return revision === undefined ? [412, "The file has changed on disk."] : [200, "", { ETag: revision }];
  }
  return [404, "There is no such address."];
}
