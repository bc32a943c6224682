import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, expect, test } from "vitest";
import { edit } from "../../src/cli/edit.ts";
import { EditedFile } from "../../src/cli/server/edited-file.ts";
import { bundleNodes } from "../../src/cli/server/nodes-bundle.ts";
import { startEditServer } from "../../src/cli/server/server.ts";
import * as cuewire from "../../src/index.ts";
import { nodesIn } from "../../src/runtime/engine/node-logic.ts";

const fileWith = (name) => ({ cuewire: 2, name, graphs: [] });
const original = cuewire.printDocument(fileWith("original"));
let folder, path, server, url;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), "cuewire-edit-"));
  path = join(folder, "door.cuewire.json");
  writeFileSync(path, original, { mode: 0o640 });
  mkdirSync(join(folder, "editor"));
  writeFileSync(join(folder, "editor/index.html"), "the editor");
  const started = await startEditServer({ editor: join(folder, "editor"), file: new EditedFile(path), port: 0 });
  [server, url] = [started.server, new URL(started.url)];
});

afterEach(() => {
  server.closeAllConnections();
  server.close();
  rmSync(folder, { recursive: true });
});

function ask(route, { search = url.search, body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request({ host: url.hostname, port: url.port, path: route + search, ...options }, (response) => {
      text(response).then(
        (answer) => resolve({ status: response.statusCode, revision: response.headers.etag, answer }),
        reject,
      );
    })
      .on("error", reject)
      .end(body);
  });
}

async function save(document, { headers, ...options } = {}) {
  const { revision } = await ask("/api/file");
  return ask("/api/file", {
    method: "PUT",
    body: JSON.stringify(document),
    headers: { "If-Match": revision, ...headers },
    ...options,
  });
}

test("it listens on loopback, and serves the page and the file", async () => {
  expect(server.address().address).toBe("127.0.0.1");
  expect((await ask("/")).answer).toBe("the editor");
  const { answer, revision } = await ask("/api/file");
  expect(answer).toBe(original);
  expect((await ask("/api/file", { headers: { "If-None-Match": revision } })).status).toBe(304);
});

test("a save replaces the file whole with canonical text, keeps its mode, and leaves nothing else behind", async () => {
  const before = statSync(path);
  const edited = {
    ...fileWith("né"),
    fromAnotherTool: [1],
    graphs: [{ name: "g", nodes: [{ id: "a", type: "mystery" }] }],
  };
  expect((await save(edited)).status).toBe(200);
  expect(readFileSync(path, "utf8")).toBe(cuewire.printDocument(edited));
  expect(statSync(path).ino).not.toBe(before.ino);
  expect(statSync(path).mode).toBe(before.mode);
  expect(readdirSync(folder).sort()).toEqual(["door.cuewire.json", "editor"]);
});

test("a save goes through a symbolic link", () => {
  const link = join(folder, "link.cuewire.json");
  symlinkSync(path, link);
  const file = new EditedFile(link);
  file.write(fileWith("edited"), file.read().revision);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFileSync(path, "utf8")).toContain("edited");
});

test("a save from before a change on disk writes nothing", async () => {
  const { revision } = await ask("/api/file");
  writeFileSync(path, "theirs");
  expect((await save(fileWith("mine"), { headers: { "If-Match": revision } })).status).toBe(412);
  expect(readFileSync(path, "utf8")).toBe("theirs");
});

test.each([
  ["no token", { search: "" }, 403],
  ["a wrong token", { search: `?token=${"0".repeat(32)}` }, 403],
  ["another origin", { headers: { Origin: "http://elsewhere.invalid" } }, 403],
  ["another host name", { headers: { Host: "elsewhere.invalid" } }, 403],
  ["a body that is cut short", { body: '{"cuewire":2,' }, 400],
  ["a body that is no document", { body: "[]" }, 400],
])("a save with %s is refused", async (_, options, status) => {
  expect((await save(fileWith("edited"), options)).status).toBe(status);
  expect(readFileSync(path, "utf8")).toBe(original);
});

test("the file cannot be read without the token, nor through the editor's folder", async () => {
  for (const route of ["/", "/api/file", "/api/served"]) expect((await ask(route, { search: "" })).status).toBe(403);
  for (const route of ["/../door.cuewire.json", "/%2e%2e/door.cuewire.json"])
    expect((await ask(route)).status).toBe(404);
});

test("the command refuses a file that it could not open, a missing folder and a busy port", async () => {
  writeFileSync(path, original.slice(0, 20));
  await expect(edit(path, { open: false })).rejects.toThrow(/door.cuewire.json: line \d+.*ends too soon/);
  await expect(edit(join(folder, "nowhere/a.json"), { open: false })).rejects.toThrow("no such folder");
  await expect(edit(folder, { open: false })).rejects.toThrow("not a file");
  await expect(startEditServer({ editor: join(folder, "editor"), port: Number(url.port) })).rejects.toThrow(
    "is in use",
  );
});

test("a game's nodes are bundled with what they import", async () => {
  writeFileSync(join(folder, "words.json"), '{ "title": "Ring Bell" }');
  writeFileSync(join(folder, "help.ts"), 'export default "Rings it." as string;');
  writeFileSync(
    join(folder, "nodes.ts"),
    `import { defineNode, type NodeView } from "cuewire";
     import help from "./help";
     import words from "./words.json";
     export default [defineNode({ type: "bell", title: words.title, kind: "effect", help, summary: (node: NodeView) => node.id })];`,
  );
  const bundle = await import(
    `data:text/javascript;base64,${Buffer.from(await bundleNodes(join(folder, "nodes.ts"))).toString("base64")}`
  );
  expect(nodesIn(bundle.default(cuewire))).toMatchObject([{ type: "bell", title: "Ring Bell", help: "Rings it." }]);

  writeFileSync(join(folder, "help.ts"), 'export { EOL as default } from "node:os";');
  await expect(bundleNodes(join(folder, "nodes.ts"))).rejects.toThrow(
    'imports "node:os", which a browser does not have',
  );
});
