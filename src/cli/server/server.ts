import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { SOCKETS } from "../../debug/live/messages.ts";
import { CompileError } from "../../document/diagnostics.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { Failure } from "../shared/failure.ts";
import { isFromOwnPage, isToken } from "./access.ts";
import type { Answer } from "./answers.ts";
import { refuseLongBody, routesFor, type Served } from "./api.ts";
import { gamesToken, LinkHub } from "./link-hub.ts";

export interface EditServerOptions extends Served {
  /** The folder of the built editor. */
  readonly editor: string;
  readonly port?: number;
}

const LOOPBACK = "127.0.0.1";
/** A browser keeps recent files for each port, so the same one is used whenever it is free. */
const USUAL_PORT = 4733;
const WRONG_TOKEN = "Open the whole address that cuewire edit printed. It changes each time the command starts.";

export interface EditServer {
  readonly server: Server;
  readonly url: string;
  /** What a game gives to `link`. Undefined if no file is being edited. */
  readonly linkUrl: string | undefined;
  close(): void;
}

/** Listens on loopback. A file or nodes are given only to a page that has the token in `url`. */
export async function startEditServer(options: EditServerOptions): Promise<EditServer> {
  const token = options.file || options.nodes !== undefined ? randomBytes(16).toString("hex") : undefined;
  const hub = options.file && new LinkHub(token, gamesToken());
  const server = createServer(createHandler(options, token));
  if (hub) server.on("upgrade", (request, socket, head) => hub.upgrade(request, socket, head));
  await listen(server, options.port);
  const host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return {
    server,
    url: `http://${host}/${token === undefined ? "" : `?token=${token}`}`,
    linkUrl: hub && `ws://${host}${SOCKETS.game}?token=${hub.gamesToken}`,
    close() {
      hub?.close();
      server.close().closeAllConnections();
    },
  };
}

function createHandler(options: EditServerOptions, token: string | undefined): RequestListener {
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
  return (request, response) => {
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
