import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { CompileError } from "../../document/diagnostics.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { Failure } from "../shared/failure.ts";
import type { Answer } from "./answers.ts";
import { refuseLongBody, routesFor, type Served } from "./api.ts";

export interface EditServerOptions extends Served {
  /** The folder of the built editor. */
  readonly editor: string;
  readonly port?: number;
}

const LOOPBACK = "127.0.0.1";
/** A browser keeps recent files for each port, so the same one is used whenever it is free. */
const USUAL_PORT = 4733;
const WRONG_TOKEN = "Open the whole address that cuewire edit printed. It changes each time the command starts.";

/** Listens on loopback. A file or nodes are given only to a page that has the token in `url`. */
export async function startEditServer(options: EditServerOptions): Promise<{ server: Server; url: string }> {
  const { handle, search } = createEditHandler(options);
  const server = createServer(handle);
  await listen(server, options.port);
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${search}` };
}

/** Serves the editor, at the root or as a middleware under any path. The page's address must end in a slash and `search`. */
export function createEditHandler(options: EditServerOptions): { handle: RequestListener; search: string } {
  const token = options.file || options.nodes !== undefined ? randomBytes(16).toString("hex") : undefined;
  const serveEditor = sirv(options.editor, { dev: true, etag: true });
  const routes = routesFor(options);

  const answerTo = async (request: IncomingMessage, response: ServerResponse): Promise<Answer | void> => {
    if (!isFromOwnPage(request)) return [403, "cuewire edit answers only its own page."];
    const { pathname, searchParams } = new URL(request.url!, `http://${LOOPBACK}`);
    const isApi = pathname.startsWith("/api/");
    // Without its token the page would open, but quietly save nothing to the file.
    const needsToken = isApi || (token !== undefined && /^\/(index(\.html)?)?$/.test(pathname));
    if (needsToken && !isToken(searchParams.get("token") ?? "", token)) return [403, WRONG_TOKEN];
    const route = routes[`${request.method} ${pathname}`];
    if (isApi) return route ? (refuseLongBody(request) ?? route(request)) : [404, "There is no such address."];
    serveEditor(request, response);
  };
  const handle: RequestListener = (request, response) => {
    response.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("X-Content-Type-Options", "nosniff");
    void answerTo(request, response)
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
  };
  return { handle, search: token === undefined ? "" : `?token=${token}` };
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
