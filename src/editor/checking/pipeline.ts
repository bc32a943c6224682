import { loadProgram } from "../../compiler/compile.ts";
import type { Completions, FieldPlace } from "../../compiler/complete.ts";
import { type Diagnostic, isError } from "../../document/diagnostics.ts";
import type { NameId } from "../../document/name-ids.ts";
import { narrowedTo } from "../../project/narrow.ts";
import type { Renaming } from "../../refactor/names/rename.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { NOTHING_CHECKED, useAnalysis } from "../stores/analysis.ts";
import { changesBetween, isCosmetic } from "../stores/changes.ts";
import { useDocument } from "../stores/document.ts";
import { levelsInUse, onLevelsInUse } from "../stores/levels-in-use.ts";
import { onResolved, resolvedDocument, useFills } from "../stores/resolved.ts";
/**
 * Checks and compiles each edit in a worker. In a large game that one sees only the levels in use, and a second worker
 * checks the whole once the edits pause.
 */
import { until } from "../stores/until.ts";
import type { Findings } from "./checker.ts";
import { importLibrary } from "./custom-nodes.ts";
import { isNamedOnlyHere, joinProblems } from "./narrow-check.ts";
import type { OutlineLine } from "./outline.ts";
import { RemoteChecker } from "./remote-checker.ts";
import { startResolving, withProblemsOfFiles } from "./resolving.ts";
import type { TagUses, Usage, UsageTarget } from "./usages.ts";

/** Checking waits for a pause in the edits about as long as the last check took, within these bounds. */
const PAUSE_MS = { least: 20, most: 500, beforeWhole: 1000 };
const STOPPED = "The checker has stopped. Reload the page.";

const quick = new RemoteChecker();
let background: RemoteChecker | undefined;

/** Counts the changes that matter, so that a result can tell whether it is still the latest. */
let version = 0;
/** The same, leaving out changes of the levels in use. */
let edits = 0;
/** What the last check of a large game's whole found, and after how many edits. */
let whole: { readonly edits: number; readonly diagnostics: readonly Diagnostic[] } | undefined;
/** The findings that `lastGood` was compiled from. */
let compiled: Findings | undefined;
let isBusy = false;
let isWholeBusy = false;
let pauseMs = PAUSE_MS.least;
let timer: ReturnType<typeof setTimeout> | undefined;
let wholeTimer: ReturnType<typeof setTimeout> | undefined;

/** Keeps `useAnalysis` up to date with the document from now on. */
export function startChecking(): void {
  void quick.failure.then(() => fail("its worker did not start. Reload the page."));
  startResolving();
  let seen = { document: resolvedDocument(), opening: useDocument.getState().opening, ...useFills.getState() };
  onResolved(() => {
    const before = seen;
    seen = { document: resolvedDocument(), opening: useDocument.getState().opening, ...useFills.getState() };
    const isAnotherFile = seen.opening !== before.opening;
    if (isAnotherFile) {
      for (const checker of [quick, background]) checker?.forget();
      whole = undefined;
      useAnalysis.setState(NOTHING_CHECKED);
    }
    const isEdited = isAnotherFile || !changesBetween(before.document, seen.document).every(isCosmetic);
    if (isEdited) edits++;
    if (isEdited || seen.isReading !== before.isReading || seen.isReadingRest !== before.isReadingRest)
      schedule(useAnalysis.getState().checked ? pauseMs : 0);
  });
  onLevelsInUse(() => schedule(0));
}

/** Adds a game's own nodes, from the module at `url`, to the page and the worker. */
export async function loadCustomNodes(url: string): Promise<void> {
  const [library] = await Promise.all([importLibrary(url), quick.loadNodes(url)]);
  useAnalysis.setState({ library, nodesUrl: url });
}

/** The checker that is given every level. */
function wholeChecker(): RemoteChecker {
  if (!levelsInUse()) return quick;
  if (background) return background;
  const { nodesUrl } = useAnalysis.getState();
  background = new RemoteChecker();
  void background.failure.then(() => fail(STOPPED));
  // The next check reports a failure to load them.
  if (nodesUrl !== null) background.loadNodes(nodesUrl).catch(() => undefined);
  return background;
}

/** As of the latest check. */
export function findCompletions(place: FieldPlace, text: string, cursor: number): Promise<Completions | undefined> {
  return quick.remote.complete(place, text, cursor);
}

export function readOutline(): Promise<OutlineLine[]> {
  return quick.remote.outline();
}

export async function findUsages(target: UsageTarget): Promise<Usage[]> {
  await until(useAnalysis, ({ checkingRest }) => !checkingRest);
  return wholeChecker().remote.usages(target);
}

export async function findTags(): Promise<TagUses[]> {
  await until(useAnalysis, ({ checkingRest }) => !checkingRest);
  return wholeChecker().remote.tags();
}

/** The renaming, or the reason that there cannot be one. */
export function findRenaming(id: NameId, from: string, to: string): Promise<Renaming | string> {
  return planned(({ remote }) => remote.planRename(id, from, to), id);
}

export function findWhoseToSay(variable: string): Promise<Renaming | string> {
  return planned(({ remote }) => remote.planSayingWhose(variable));
}

/** A plan that fits the document as it is when this resolves, since it is made again after any edit meanwhile. */
async function planned(
  ask: (checker: RemoteChecker) => Promise<Renaming | string>,
  id?: NameId,
): Promise<Renaming | string> {
  for (;;) {
    const inUse = levelsInUse();
    const isLocal = inUse && id !== undefined && isNamedOnlyHere(resolvedDocument(), inUse, id);
    await until(useAnalysis, ({ checking, checkingRest }) => !checking && (isLocal || !checkingRest));
    const [asked, checker] = [isLocal ? version : edits, isLocal ? quick : wholeChecker()];
    const plan = await Promise.race([ask(checker).catch(messageOf), checker.failure.then(() => STOPPED)]);
    if (asked === (isLocal ? version : edits)) return plan;
  }
}

function schedule(afterMs: number): void {
  version++;
  const checkingRest = levelsInUse() !== undefined && (whole?.edits !== edits || useFills.getState().isReadingRest);
  const now = useAnalysis.getState();
  if (!now.checking || now.checkingRest !== checkingRest) useAnalysis.setState({ checking: true, checkingRest });
  clearTimeout(timer);
  clearTimeout(wholeTimer);
  timer = setTimeout(() => {
    timer = undefined;
    // The end of the reading asks again.
    if (!isBusy && !useFills.getState().isReading) void run();
  }, afterMs);
}

async function run(): Promise<void> {
  const checked = version;
  const isLatest = (): boolean => version === checked;
  isBusy = true;
  try {
    await check(isLatest);
    if (isLatest() && useAnalysis.getState().checkingRest) wholeTimer = setTimeout(checkWhole, PAUSE_MS.beforeWhole);
  } catch (thrown) {
    if (isLatest()) fail(messageOf(thrown));
  }
  isBusy = false;
  if (!isLatest() && timer === undefined && !useFills.getState().isReading) void run();
}

async function check(isLatest: () => boolean): Promise<void> {
  const [checked, inUse] = [resolvedDocument(), levelsInUse()];
  const document = inUse ? narrowedTo(checked, ({ name }) => inUse.has(name)) : checked;
  const startedAt = performance.now();
  const findings = await quick.check(document);
  pauseMs = Math.min(PAUSE_MS.most, PAUSE_MS.least + performance.now() - startedAt);
  if (!isLatest()) return;
  const found = !inUse
    ? findings.diagnostics
    : whole?.edits === edits
      ? whole.diagnostics
      : joinProblems(checked, inUse, findings.diagnostics, whole?.diagnostics ?? []);
  const diagnostics = withProblemsOfFiles(found);
  const failed = diagnostics.some(isError);
  const isWholeGood = !failed && !useAnalysis.getState().checkingRest;
  useAnalysis.setState({ ...findings, diagnostics, checked, ...(isWholeGood && { goodDocument: checked }) });
  if (!failed && findings !== compiled) {
    const emitted = await quick.remote.emit();
    if (!isLatest()) return;
    compiled = findings;
    useAnalysis.setState({ lastGood: { document, program: loadProgram(emitted, useAnalysis.getState().library) } });
  }
  useAnalysis.setState({ checking: false });
}

/** However it ends, the quick check runs again, to show the result or to ask for another. */
function checkWhole(): void {
  if (isWholeBusy || useFills.getState().isReadingRest) return;
  const [asked, { opening }] = [edits, useDocument.getState()];
  isWholeBusy = true;
  void wholeChecker()
    .check(resolvedDocument())
    .catch((thrown: unknown) => ({ diagnostics: [failureOf(messageOf(thrown))] }))
    .then(({ diagnostics }) => {
      isWholeBusy = false;
      if (opening === useDocument.getState().opening) whole = { edits: asked, diagnostics };
      schedule(0);
    });
}

function failureOf(cause: string): Diagnostic {
  return { severity: "error", code: "check-failed", message: `The file could not be checked: ${cause}` };
}

function fail(cause: string): void {
  useAnalysis.setState({ diagnostics: [failureOf(cause)], checking: false, checkingRest: false });
}
