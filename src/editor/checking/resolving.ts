/** Reads the files that the document names, again whenever they or what they depend on change. */
import type { Patch } from "immer";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { type Holder, holdersIn } from "../../document/from.ts";
import { pathText, valueAt } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { Resolver } from "../../project/resolve.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { isSameJson } from "../../runtime/values/types.ts";
import { changesBetween, withinGraph } from "../stores/changes.ts";
import { useDocument } from "../stores/document.ts";
import { levelsInUse, onLevelsInUse } from "../stores/levels-in-use.ts";
import { useNamedFiles } from "../stores/named-files.ts";
import { type Fill, fillFor, NOTHING_READ, useFills } from "../stores/resolved.ts";

/** The files of levels that are not in use are read this many at a time, with a pause for the page in between. */
const BATCH = { files: 4, pauseMs: 5, firstPauseMs: 300 };

const NAMES_IN_SCENES = ["unknown-zone", "unknown-tag", "unknown-entity"];

/** One for each `from`, with what it has parsed and the problems that it last found. */
const sources = new Map<string, { readonly resolver: Resolver; diagnostics: readonly Diagnostic[] }>();
let isStale = false;
let isBusy = false;

/** Keeps `useFills` up to date from now on. */
export function startResolving(): void {
  useDocument.subscribe(({ document, opening }, before) => {
    if (opening !== before.opening) useFills.setState(NOTHING_READ);
    if (opening !== before.opening || !changesBetween(before.document, document).every(isOnCanvas)) readAgain();
  });
  useNamedFiles.subscribe(({ files }, before) => {
    if (files !== before.files) sources.clear();
    readAgain();
  });
  onLevelsInUse(() => useFills.getState().isReadingRest && readAgain());
}

/** The problems of the files, and then those of a check, less the names that only a file which cannot be read could give. */
export function withProblemsOfFiles(found: readonly Diagnostic[]): Diagnostic[] {
  const { document } = useDocument.getState();
  const unread = holdersIn(document).filter(({ value }) => fillFor(value)?.[1].isRead === false);
  const isExplainedBy = ({ code, level }: Diagnostic, { kind, path: [list, at] }: Holder): boolean => {
    if (kind === "table") return code === "unknown-row";
    const seesIt = list !== "levels" || level === undefined || level === document.levels![at as number]!.name;
    return code === "unknown-arrival" || (seesIt && NAMES_IN_SCENES.includes(code));
  };
  return [
    ...useFills.getState().diagnostics,
    ...found.filter((problem) => !unread.some((each) => isExplainedBy(problem, each))),
  ];
}

function isOnCanvas({ path }: Patch): boolean {
  return ["nodes", "wires", "comments"].includes(withinGraph(path)?.[0] as string);
}

function readAgain(): void {
  isStale = true;
  if (holdersIn(useDocument.getState().document).length === 0) return useFills.setState(NOTHING_READ, true);
  useFills.setState({ isReading: true, isReadingRest: true });
  if (!isBusy) void keepReading();
}

async function keepReading(): Promise<void> {
  isBusy = true;
  while (isStale) {
    isStale = false;
    await readAll(useDocument.getState().document).catch((thrown: unknown) => {
      const message = `The level files could not be read: ${messageOf(thrown)}`;
      const diagnostics = [{ severity: "error", code: "unreadable", message } as const];
      if (!isStale) useFills.setState({ diagnostics, isReading: false, isReadingRest: false });
    });
  }
  isBusy = false;
}

/** It publishes what is in use as soon as it has that, and gives up once it is out of date. */
async function readAll(document: CuewireDocument): Promise<void> {
  const holders = holdersIn(document);
  const inUse = levelsInUse();
  const isInUse = ({ path: [list, at] }: Holder): boolean =>
    !inUse || list !== "levels" || inUse.has(document.levels![at as number]!.name);
  const all = new Set(holders.map(({ value }) => value.from));
  const first = new Set(holders.filter(isInUse).map(({ value }) => value.from));
  const rest = [...all].filter((from) => !first.has(from));
  for (const from of sources.keys()) if (!all.has(from)) sources.delete(from);

  const fills = new Map([...useFills.getState().fills].filter(([{ from }]) => all.has(from!)));
  const read = (froms: readonly string[]): Promise<unknown> =>
    Promise.all(froms.map((from) => readSource(document, from, fills)));
  const publish = (isReadingRest: boolean): void => {
    const diagnostics = [...all].flatMap((from) => sources.get(from)?.diagnostics ?? []);
    if (!isStale) useFills.setState({ fills: new Map(fills), diagnostics, isReading: false, isReadingRest });
  };
  await read([...first]);
  publish(rest.length > 0);
  for (let i = 0; i < rest.length && !isStale; i += BATCH.files) {
    await new Promise((resolve) => setTimeout(resolve, i === 0 ? BATCH.firstPauseMs : BATCH.pauseMs));
    await read(rest.slice(i, i + BATCH.files));
  }
  if (rest.length > 0) publish(false);
}

/** Puts the fills of the scenes and tables that have this `from` in the place of their earlier ones. */
async function readSource(document: CuewireDocument, from: string, fills: Map<{ from?: string }, Fill>): Promise<void> {
  const source = sources.get(from) ?? { resolver: new Resolver(useNamedFiles.getState().files), diagnostics: [] };
  sources.set(from, source);
  const holders = holdersIn(document).filter(({ value }) => value.from === from);
  const { document: resolved, readings, diagnostics } = await source.resolver.resolve(document, holders);
  source.diagnostics = diagnostics;
  for (const old of fills.keys()) if (old.from === from) fills.delete(old);
  for (const { path, value: holder } of holders) {
    const [value, old] = [valueAt(resolved, path) as Fill["value"], fillFor(holder)?.[1].value];
    const reading = readings.find((each) => pathText(each.path) === pathText(path));
    fills.set(holder, { value: isSameJson(old, value) ? old! : value, isRead: !!reading, details: reading?.details });
  }
}
