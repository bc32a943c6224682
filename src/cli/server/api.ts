/** What the editor's page can ask of `cuewire edit`, once it has shown the token. */

import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { FILE_LIMITS, MOST_FILE_BYTES } from "../../document/limits.ts";
import { asDocument, parseDocument } from "../../document/parse.ts";
import { PROJECT_FILE } from "../../project/parts.ts";
import { type Answer, bodyOf, json, type Routes } from "./answers.ts";
import type { EditedFile } from "./edited-file.ts";
import { EditedProject, manifestOf, revisionOf } from "./edited-project.ts";
import { gitRoutes } from "./git-routes.ts";
import { NamedFiles, type Question } from "./named-files.ts";
import { bundleNodes } from "./nodes-bundle.ts";

export interface Served {
  readonly file?: EditedFile | EditedProject;
  readonly nodes?: string;
  /** Makes the nodes into a module for the browser, where the game has a bundler of its own. */
  readonly bundle?: typeof bundleNodes;
  /** The page of the game, for the editor to show. */
  readonly gameUrl?: string;
}

const CHANGED: Answer = [412, "The file has changed on disk."];

const QUESTIONS = z.array(z.tuple([z.string(), z.string().optional()]));
const HASHES = z.array(z.string());
const CHANGES = z.array(z.tuple([z.string(), z.unknown()]));

export function routesFor({ file, nodes, bundle = bundleNodes, gameUrl }: Served): Routes {
  const isProject = file instanceof EditedProject;
  return {
    "GET /api/served": () =>
      json({ file: file && { name: file.name, id: file.id, isProject }, hasNodes: nodes !== undefined, gameUrl }),
    ...(nodes !== undefined && {
      "GET /api/nodes.js": async () => [200, await bundle(nodes), { "Content-Type": "text/javascript; charset=utf-8" }],
    }),
    ...(file && (isProject ? projectRoutes(file) : fileRoutes(file))),
    ...(file && namedRoutes(new NamedFiles(file.folder, () => file.parts()))),
    ...(file && gitRoutes({ folder: file.folder, main: isProject ? PROJECT_FILE : file.name }, nodes)),
  };
}

/** UTF-8 takes at most three bytes for each UTF-16 unit. Parsing applies the limit itself. */
export function refuseLongBody({ method, headers }: IncomingMessage): Answer | undefined {
  if (method === "GET" || Number(headers["content-length"]) <= MOST_FILE_BYTES) return undefined;
  return [413, `A file can be at most ${FILE_LIMITS.characters} characters long.`];
}

function fileRoutes(file: EditedFile): Routes {
  return {
    "GET /api/file"({ headers }) {
      const { contents, revision } = file.read();
      return headers["if-none-match"] === revision ? [304] : [200, contents, { ETag: revision }];
    },
    async "PUT /api/file"(request) {
      const revision = file.write(parseDocument(await text(request)), request.headers["if-match"]);
      return revision === undefined ? CHANGED : [200, "", { ETag: revision }];
    },
  };
}

function projectRoutes(project: EditedProject): Routes {
  return {
    /** Gives the path and the hash of every part, and the contents of each whose hash the page does not list. */
    async "POST /api/parts"(request) {
      const known = new Set(await bodyOf(request, HASHES));
      const parts = project.read();
      const manifest = manifestOf(parts);
      const ETag = revisionOf(manifest);
      if (request.headers["if-none-match"] === ETag) return [304];
      const files = [...parts.values()].flatMap(({ hash, contents }) =>
        known.has(hash) ? [] : [[hash, contents] as const],
      );
      return withFiles([...manifest], files, { ETag });
    },
    async "PUT /api/parts"(request) {
      const changes = (await bodyOf(request, CHANGES)).map(
        ([path, part]) => [path, part === null ? part : asDocument(part)] as const,
      );
      const manifest = project.write(new Map(changes), request.headers["if-match"]);
      return manifest ? json([...manifest], { ETag: revisionOf(manifest) }) : CHANGED;
    },
  };
}

function namedRoutes(named: NamedFiles): Routes {
  return {
    "POST /api/stamps": async (request) =>
      json((await named.ask((await bodyOf(request, QUESTIONS)) as Question[])).map(({ stamp }) => stamp)),
    async "POST /api/named"(request) {
      const questions = (await bodyOf(request, QUESTIONS)) as Question[];
      const replies = await named.ask(questions);
      const files: [string, Uint8Array | string][] = [];
      for (const [i, { kind }] of replies.entries())
        if (kind === "found") files.push([String(i), (await named.contentsOf(questions[i]!)) ?? ""]);
      return withFiles(replies, files);
    },
    "GET /api/offers": async () => json(await named.offers()),
  };
}

/** A line of JSON with `index` and the name and size of each file, and then the files end to end. */
function withFiles(
  index: unknown,
  files: readonly (readonly [name: string, contents: Uint8Array | string])[],
  headers?: Record<string, string>,
): Answer {
  const bodies = files.map(([, contents]) => (typeof contents === "string" ? Buffer.from(contents) : contents));
  const head = JSON.stringify([index, files.map(([name], i) => [name, bodies[i]!.length])]);
  return [
    200,
    Buffer.concat([Buffer.from(`${head}\n`), ...bodies]),
    { "Content-Type": "application/octet-stream", ...headers },
  ];
}
