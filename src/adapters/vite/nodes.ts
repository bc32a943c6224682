/** Reads the game's module of nodes as the game itself would: with its aliases and its constants. */
import type { InlineConfig, Plugin, ResolvedConfig, Rollup } from "vite";
import { OWN_PACKAGE } from "../../cli/server/nodes-bundle.ts";

function settingsOf({ root, mode, define, envDir, envPrefix, resolve }: ResolvedConfig): InlineConfig {
  const { alias, extensions, tsconfigPaths } = resolve;
  const settings = { root, mode, define, envDir, envPrefix, resolve: { alias, extensions, tsconfigPaths } };
  return { ...settings, configFile: false, logLevel: "silent" };
}

/** Node would keep the module's imports for good. Vite's runner reads them afresh each time. */
export async function importNodes(path: string, config: ResolvedConfig, sources: Set<string>): Promise<object> {
  const { runnerImport } = await import("vite");
  const recorder: Plugin = { name: "cuewire:sources", enforce: "pre", load: (id) => void sources.add(id) };
  return (await runnerImport<object>(path, { ...settingsOf(config), plugins: [recorder] })).module;
}

/** The module that the editor loads, in the form that `bundleNodes` gives. */
export async function bundleForEditor(entry: string, config: ResolvedConfig): Promise<string> {
  const { build } = await import("vite");
  const [{ output }] = (await build({
    ...settingsOf(config),
    build: { write: false, minify: false, lib: { entry, formats: ["cjs"] }, rollupOptions: { external: OWN_PACKAGE } },
  })) as [Rollup.RollupOutput];
  return `export default function load(cuewire) {
const module = { exports: {} };
((module, exports, require) => {\n${output[0].code}\n})(module, module.exports, () => cuewire);
return module.exports;
}\n`;
}
