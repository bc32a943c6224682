import { wrap } from "comlink";
import { loadProgram } from "../../compiler/compile.ts";
import type { Completions, FieldPlace } from "../../compiler/complete.ts";
import { type Diagnostic, isError } from "../../document/diagnostics.ts";
import type { NameId } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { Renaming } from "../../refactor/names/rename.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { changesBetween, isCosmetic } from "../stores/changes.ts";
import { useDocument } from "../stores/document.ts";
import { onResolved, resolvedDocument, useFills } from "../stores/resolved.ts";
import type { Checker } from "./checker.ts";
import { importLibrary } from "./custom-nodes.ts";
import type { OutlineLine } from "./outline.ts";
import { startResolving } from "./resolving.ts";
import type { TagUses, Usage, UsageTarget } from "./usages.ts";

/** Checking waits for a pause in the edits about as long as the last check took, within these bounds. */
const PAUSE_MS = { least: 20, most: 500 };

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const checker = wrap<Checker>(worker);

const workerFailure = new Promise<string>((resolve) =>
  worker.addEventListener("error", () => resolve("The checker has stopped. Reload the page.")),
);

/** Counts the edits that matter, so that a result can tell whether it is still the latest. */
let version = 0;
/** The worker's copy, if it is of the file that is open. */
let sent: CuewireDocument | undefined;
let busy = false;
let pauseMs = PAUSE_MS.least;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Keeps `useAnalysis` up to date with the document from now on. */
export function startChecking(): void {
  worker.addEventListener("error", () => fail("its worker did not start. Reload the page."));
  startResolving();
  let seen = { document: resolvedDocument(), opening: useDocument.getState().opening, ...useFills.getState() };
  onResolved(() => {
    const before = seen;
    seen = { document: resolvedDocument(), opening: useDocument.getState().opening, ...useFills.getState() };
    if (seen.opening !== before.opening) {
      sent = undefined;
      useAnalysis.setState({
        checked: null,
        diagnostics: [],
        valueTypes: new Map(),
        shared: new Set(),
        lastGood: null,
      });
      schedule(0);
    } else if (seen.isReading !== before.isReading || !changesBetween(before.document, seen.document).every(isCosmetic))
      schedule(pauseMs);
  });
}

/** Adds a game's own nodes, from the module at `url`, to the page and the worker. */
export async function loadCustomNodes(url: string): Promise<void> {
  const [library] = await Promise.all([importLibrary(url), checker.loadNodes(url)]);
  useAnalysis.setState({ library, nodesUrl: url });
}

/** As of the latest check. */
export function findCompletions(place: FieldPlace, text: string, cursor: number): Promise<Completions | undefined> {
  return checker.complete(place, text, cursor);
}

export function findUsages(target: UsageTarget): Promise<Usage[]> {
  return checker.usages(target);
}

export function findTags(): Promise<TagUses[]> {
  return checker.tags();
}

/** The renaming, or the reason that there cannot be one. */
export function findRenaming(id: NameId, from: string, to: string): Promise<Renaming | string> {
  return planned(() => checker.planRename(id, from, to));
}

export function findWhoseToSay(variable: string): Promise<Renaming | string> {
  return planned(() => checker.planSayingWhose(variable));
}

/** A plan that fits the document as it is when this resolves, since it is made again after any edit meanwhile. */
async function planned(ask: () => Promise<Renaming | string>): Promise<Renaming | string> {
  for (;;) {
    await untilChecked();
    const asked = version;
    const plan = await Promise.race([ask().catch(messageOf), workerFailure]);
    if (asked === version) return plan;
  }
}

async function untilChecked(): Promise<void> {
  while (useAnalysis.getState().checking)
    await new Promise<void>((resolve) => {
      const stop = useAnalysis.subscribe(() => {
        stop();
        resolve();
      });
    });
}

export function readOutline(): Promise<OutlineLine[]> {
  return checker.outline();
}

function schedule(afterMs: number): void {
  version++;
  if (!useAnalysis.getState().checking) useAnalysis.setState({ checking: true });
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    // The end of the reading asks again.
    if (!busy && !useFills.getState().isReading) void run();
  }, afterMs);
}

async function run(): Promise<void> {
  const checked = version;
  const isLatest = (): boolean => version === checked;
  busy = true;
  try {
    await check(isLatest);
  } catch (thrown) {
    sent = undefined;
    if (isLatest()) fail(messageOf(thrown));
  }
  busy = false;
  if (!isLatest() && timer === undefined && !useFills.getState().isReading) void run();
}

async function check(isLatest: () => boolean): Promise<void> {
  const document = resolvedDocument();
  const update = sent ? changesBetween(sent, document) : document;
  sent = document;
  const startedAt = performance.now();
  const findings = await checker.check(update);
  pauseMs = Math.min(PAUSE_MS.most, PAUSE_MS.least + performance.now() - startedAt);
  if (!isLatest()) return;
  const diagnostics = [...useFills.getState().diagnostics, ...findings.diagnostics];
  const failed = diagnostics.some(isError);
  useAnalysis.setState({ ...findings, diagnostics, checked: document, checking: !failed });
  if (failed) return;
  const emitted = await checker.emit();
  if (!isLatest()) return;
  const program = loadProgram(emitted, useAnalysis.getState().library);
  useAnalysis.setState({ lastGood: { document, program }, checking: false });
}

function fail(cause: string): void {
  const failure: Diagnostic = {
    severity: "error",
    code: "check-failed",
    message: `The file could not be checked: ${cause}`,
  };
  useAnalysis.setState({ diagnostics: [failure], checking: false });
}
