import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { loaderFor } from "../../build/custom-nodes.ts";
import { Failure } from "../shared/failure.ts";

const REQUIRE = /\brequire\((["'])([^"'\n]+)\1\)/g;
export const OWN_PACKAGE = /^cuewire(\/runtime)?$/;

/**
 * A game's module of nodes and all that it imports, as one ES module for the browser. Its default export takes the
 * "cuewire" package, so that the nodes share the editor's copy, and returns the module's exports.
 */
export async function bundleNodes(entry: string): Promise<string> {
  const paths = [resolve(entry)];
  const jiti = await loaderFor(paths[0]!);
  const modules: string[] = [];
  for (const path of paths) {
    const source = readFileSync(path, "utf8");
    const code = path.endsWith(".json")
      ? `module.exports = ${source};`
      : jiti.transform({ source, filename: path, ts: /\.[cm]?ts$/.test(path), interopDefault: true });
    const imports = Array.from(code.matchAll(REQUIRE), ([, , name]) => name!).flatMap((name) => {
      if (isBuiltin(name))
        throw new Failure(
          `${path} imports "${name}", which a browser does not have. The editor runs your nodes in the browser.`,
        );
      // Text in a comment can look like an import. A real one that is missing has already failed to load.
      const url = OWN_PACKAGE.test(name)
        ? undefined
        : jiti.esmResolve(name, { parentURL: pathToFileURL(path), try: true });
      if (url === undefined) return [];
      const imported = fileURLToPath(url);
      return [[name, paths.includes(imported) ? paths.indexOf(imported) : paths.push(imported) - 1]];
    });
    modules.push(`[new Map(${JSON.stringify(imports)}), (module, exports, require) => {\n${code}\n}]`);
  }
  return `const modules = [${modules.join(",\n")}];
export default function load(cuewire) {
  const loaded = [];
  const run = (index) => {
    const [imports, body] = modules[index];
    if (!loaded[index]) {
      const module = (loaded[index] = { exports: {} });
      body(module, module.exports, (name) => (imports.has(name) ? run(imports.get(name)) : cuewire));
    }
    return loaded[index].exports;
  };
  return run(0);
}
`;
}
