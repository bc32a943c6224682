/** The changes since the baseline. They are worked out only while their tab is showing. */

import { create } from "zustand";
import { CompileError } from "../../document/diagnostics.ts";
import { groupBy } from "../../document/group-by.ts";
import { fullGraphName, type Path, pathText } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { type Change, changeText, compareDocuments } from "../../refactor/compare/diff.ts";
import { EditRefused } from "../../refactor/edits/scope.ts";
import { applyEdits } from "../../refactor/versions/edits.ts";
import { NODE, SCENE } from "../../refactor/versions/kinds.ts";
import type { Thing } from "../../refactor/versions/things.ts";
import { revealProblem } from "../editing/reveal.ts";
import { whyUnreadable } from "../files/read.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { loadVersion, useDocument } from "../stores/document.ts";
import { uncover } from "../stores/layout.ts";
import { notify } from "../stores/notices.ts";
import { selectNodes } from "../stores/view.ts";
import { lookAtGit, useBaseline } from "./baseline.ts";

const LOOK_EVERY_MS = 4000;
const LEAST_PAUSE_MS = 60;

interface ChangesState {
  /** Undefined while there is nothing to compare with. */
  readonly changes?: readonly Change[];
  /** Those that are not only of layout, by their graph's full name. */
  readonly byGraph?: ReadonlyMap<string, readonly Change[]>;
  readonly failure?: string;
  /** The canvas brings this change into view each time the object changes. */
  readonly shown?: { readonly change: Change };
}

export const useChanges = create<ChangesState>(() => ({}));

/** Keeps `useChanges` up to date until the function that it returns is called. */
export function startComparing(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pauseMs = 0;
  const compare = (): void => {
    const before = useBaseline.getState().baseline?.document;
    const { document } = useDocument.getState();
    if (!before || document.conflicts?.length) return useChanges.setState({}, true);
    const startedAt = performance.now();
    try {
      const { changes } = compareDocuments(before, document, useAnalysis.getState().library);
      const marked = changes.filter(({ aspect }) => aspect !== "layout");
      useChanges.setState({
        changes,
        byGraph: groupBy(marked, ({ place }) => fullGraphName(place)),
        failure: undefined,
      });
    } catch (thrown) {
      useChanges.setState({ failure: whyUnreadable(thrown) }, true);
    }
    // A large file is compared only once the edits have paused.
    pauseMs = LEAST_PAUSE_MS + 3 * (performance.now() - startedAt);
  };
  const compareSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(compare, pauseMs);
  };
  const subscriptions = [
    useDocument.subscribe(({ document }, before) => document !== before.document && compareSoon()),
    useBaseline.subscribe(({ baseline }, before) => baseline !== before.baseline && compare()),
  ];
  const looking = setInterval(() => document.hidden || void lookAtGit(), LOOK_EVERY_MS);
  void lookAtGit();
  compare();
  return () => {
    clearTimeout(timer);
    clearInterval(looking);
    for (const unsubscribe of subscriptions) unsubscribe();
    useChanges.setState({}, true);
  };
}

function pathInFile(thing: Thing): Path {
  const { kind, parent } = thing;
  if (!parent) return [];
  return [...pathInFile(parent), kind.list, ...(kind === SCENE ? [] : [thing.siblings.indexOf(thing)])];
}

export function showChange(change: Change): void {
  const { effect, thing, place, text } = change;
  const isThere = effect !== "removed";
  selectNodes([]);
  // A change is found as a problem is, by its place.
  revealProblem({
    severity: "warning",
    code: "change",
    message: text,
    ...place,
    node: isThere || thing.kind !== NODE ? place.node : undefined,
    path: isThere ? pathText(pathInFile(thing)) : undefined,
  });
  if (place.graph !== undefined) uncover("canvas");
  useChanges.setState({ shown: { change } });
}

export function revertChange(change: Change): void {
  changeVersion(`Revert "${changeText(change)}"`, (document) =>
    applyEdits(document, change.undo(), useAnalysis.getState().library),
  );
}

/** One undo step, or a notice that says why it cannot be made. */
export function changeVersion(label: string, change: (document: CuewireDocument) => CuewireDocument): void {
  try {
    loadVersion(label, change(useDocument.getState().document));
  } catch (thrown) {
    if (!(thrown instanceof EditRefused || thrown instanceof CompileError)) throw thrown;
    notify(whyUnreadable(thrown), { tone: "warning" });
  }
}
