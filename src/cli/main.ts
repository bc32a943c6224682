#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { loadCustomNodes } from "../build/custom-nodes.ts";
import { graphFileSchema } from "../build/json-schema.ts";
import { VERSION } from "../build/link-names.ts";
import type { NodeType } from "../definition/node.ts";
import { createLibrary } from "../nodes/library.ts";
import { RENAMEABLE } from "../refactor/names/find.ts";
import { messageOf } from "../runtime/engine/fault.ts";
import { RUN_LIMITS } from "../runtime/engine/limits.ts";
import { DEFAULT_FPS } from "../sandbox/ticks.ts";
import { buildFile } from "./build.ts";
import { bundleProject } from "./bundle.ts";
import { checkFiles } from "./check.ts";
import type { DiffOptions } from "./diff.ts";
import { formatFiles } from "./fmt.ts";
import type { MergeOptions } from "./merge.ts";
import { renameInProject } from "./rename.ts";
import { DEFAULT_SECONDS, runFile } from "./run.ts";
import { Failure } from "./shared/failure.ts";
import { plain, print, printError } from "./shared/terminal.ts";
import { testFiles } from "./test.ts";

const program = new Command("cuewire")
  .description(
    "Edit, check, run, test and build Cuewire graph files (NAME.cuewire.json) and projects (folders with a cuewire.json).",
  )
  .version(VERSION)
  .showHelpAfterError("Add --help to see the usage.")
  .addHelpText("afterAll", "\nExit status: 0 fine, 1 a file has errors or a test failed, 2 wrong usage.")
  .exitOverride();

function command(usage: string, description: string, example: string): Command {
  return program
    .command(usage)
    .description(description)
    .option("--nodes <file>", "a JavaScript or TypeScript module that exports your own nodes")
    .addHelpText("after", `\nExample:\n  cuewire ${example}`);
}

function stepped(base: Command): Command {
  return base
    .option("--fps <n>", "ticks for each second of game time", numberFrom(0.001, 1_000_000), DEFAULT_FPS)
    .option("--restore-every <seconds>", "pass the state through JSON into a new runtime this often", seconds(1e-6));
}

function numberFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

function port(text: string): number {
  if (/^\d+$/.test(text)) return numberFrom(0, 65_535)(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

function seconds(least: number): (text: string) => number {
  return numberFrom(least, RUN_LIMITS.secondsPerWait);
}

/** An action whose `nodes` option holds the definitions rather than their file. */
function withNodes<Files, Options extends { nodes?: readonly NodeType[] }>(
  action: (files: Files, options: Options) => Promise<void>,
): (files: Files, options: Options & { nodes?: string }) => Promise<void> {
  return async (files, options) => action(files, { ...options, nodes: await loadCustomNodes(options.nodes) });
}

command(
  "edit [path]",
  "serve the editor on this machine alone, and save to the file or project",
  "edit door.cuewire.json",
)
  .option("--port <n>", "the port to listen on; 0 takes any that is free", port)
  .option("--no-open", "print the address without opening a browser")
  .action(async (file: string | undefined, options: { open: boolean }) =>
    (await import("./edit.ts")).edit(file, options),
  );

command("check <paths...>", "report errors and warnings, with their place and likely fix", "check *.cuewire.json")
  .option("--json", "print one JSON array of diagnostics")
  .option(
    "--against <old>",
    "also fail if saves made with this older file or project, or this one save, would lose anything",
  )
  .action(withNodes(checkFiles));

command(
  "rename <path> <kind> <old> <new>",
  `rename something everywhere, and keep old saves working. The kinds: ${RENAMEABLE.join(", ")}`,
  "rename door.cuewire.json node door/delay closing",
).action(async (path: string, kind: string, old: string, name: string, { nodes }: { nodes?: string }) =>
  renameInProject(path, kind, old, name, { nodes: await loadCustomNodes(nodes) }),
);

stepped(command("run <path>", "run a file headless and print its outputs", "run door.cuewire.json --until 30"))
  .option("--scenario <name>", "take the inputs, seed and length from this scenario in the file")
  .option("--until <seconds>", `game time to run for (default: the scenario's, or ${DEFAULT_SECONDS})`, seconds(0))
  .option("--json", "print one JSON record a line")
  .action(withNodes(runFile));

stepped(
  command("test <paths...>", "run every scenario and show the first difference", "test *.cuewire.json --fps 144"),
).action(withNodes(testFiles));

command(
  "replay <recording> <path>",
  "play a game's recording with this file or project, print the outputs, and fail if they are not the game's",
  "replay bug.cuerec . --why door/open --at 43",
)
  .option("--why <graph/id>", "in place of the outputs, say why this node fired or did not")
  .option("--of <entity>", "whose copy of a behaviour --why is about")
  .option("--at <seconds>", "the game time to stop at (default: the recording's end)", numberFrom(0, Number.MAX_VALUE))
  .option("--json", "print one JSON record a line")
  .action(async (file: string, path: string, options: { nodes?: string }) =>
    (await import("./replay.ts")).replayFile(file, path, { ...options, nodes: await loadCustomNodes(options.nodes) }),
  );

command("build <path>", "write a module that needs no eval, and its types", "build door.cuewire.json -o src/door.js")
  .requiredOption("-o, --out <file>", "the module to write, ending in .js or .mjs")
  .option("--client", "write only the client side, with nothing of the server's, to send to players")
  .action(buildFile);

command(
  "bundle <path>",
  "write a project, and the files that it names, as one graph file",
  "bundle . -o dist/game.json",
)
  .requiredOption("-o, --out <file>", "the graph file to write")
  .action(withNodes(bundleProject));

command("fmt <paths...>", "rewrite files as canonical text, one node, wire or input a line", "fmt *.cuewire.json")
  .option("--check", "change nothing, and fail if a file is not canonical")
  .action(formatFiles);

command(
  "diff <versions...>",
  "say what changed from OLD to NEW, and what plays differently. OLD may be a branch or a commit",
  "diff main door.cuewire.json",
)
  .usage("[options] OLD NEW")
  .option("--no-run", "do not play the scenarios")
  .option("--json", "print one JSON object")
  .addOption(new Option("--git").hideHelp())
  .action(
    withNodes(async (versions: string[], options: DiffOptions) => (await import("./diff.ts")).diff(versions, options)),
  );

command(
  "merge [files...]",
  "merge BASE OURS THEIRS into OURS, or one file's conflict markers, or with no files, finish the merge that git is in",
  "merge base.json door.cuewire.json theirs.json",
)
  .addOption(new Option("--path <file>").hideHelp())
  .addOption(new Option("--hook <name>").hideHelp())
  .action(
    withNodes(async (files: string[], options: MergeOptions) => (await import("./merge.ts")).merge(files, options)),
  );

command(
  "settle <path> <choice> [numbers...]",
  "settle a merge's conflicts, or those with these numbers, as mine, theirs or both",
  "settle door.cuewire.json theirs 2",
).action(async (path: string, choice: string, numbers: string[], { nodes }: { nodes?: string }) =>
  (await import("./settle.ts")).settle(path, choice, numbers, { nodes: await loadCustomNodes(nodes) }),
);

command("init [folder]", "make a project, and set git up to diff and merge graph files by meaning", "init")
  .option("--git-only", "make no project")
  .action(async (folder: string | undefined, options: object) => (await import("./init.ts")).init(folder, options));

command("schema", "print the JSON Schema of graph files", "schema --nodes nodes.ts > cuewire.schema.json").action(
  async ({ nodes }: { nodes?: string }) =>
    print(JSON.stringify(graphFileSchema(createLibrary(await loadCustomNodes(nodes))), null, 2)),
);

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = 1;
  });
}

program.parseAsync().catch((thrown: unknown) => {
  if (thrown instanceof CommanderError) process.exitCode = thrown.exitCode === 0 ? 0 : 2;
  else {
    printError(`error: ${messageOf(thrown).split("\n").map(plain).join("\n")}`);
    process.exitCode = thrown instanceof Failure ? thrown.status : 1;
  }
});
