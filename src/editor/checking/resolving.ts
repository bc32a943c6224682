/** Reads the files that the document names, again whenever they or what they depend on change. */
import type { Patch } from "immer";
import { holdersIn } from "../../document/from.ts";
import { pathText, valueAt } from "../../document/name-ids.ts";
import { Resolver } from "../../project/resolve.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { isSameJson } from "../../runtime/values/types.ts";
import { changesBetween, withinGraph } from "../stores/changes.ts";
import { useDocument } from "../stores/document.ts";
import { useNamedFiles } from "../stores/named-files.ts";
import { type Fill, fillFor, NOTHING_READ, useFills } from "../stores/resolved.ts";

let resolver = new Resolver(useNamedFiles.getState().files);
let isStale = false;
let isBusy = false;

/** Keeps `useFills` up to date from now on. */
export function startResolving(): void {
  useDocument.subscribe(({ document, opening }, before) => {
    if (opening !== before.opening) useFills.setState(NOTHING_READ);
    if (opening !== before.opening || !changesBetween(before.document, document).every(isOnCanvas)) readAgain();
  });
  useNamedFiles.subscribe(({ files }, before) => {
    if (files !== before.files) resolver = new Resolver(files);
    readAgain();
  });
}

function isOnCanvas({ path }: Patch): boolean {
  return ["nodes", "wires", "comments"].includes(withinGraph(path)?.[0] as string);
}

function readAgain(): void {
  isStale = true;
  if (holdersIn(useDocument.getState().document).length === 0) return useFills.setState(NOTHING_READ, true);
  useFills.setState({ isReading: true });
  if (!isBusy) void read();
}

async function read(): Promise<void> {
  isBusy = true;
  while (isStale) {
    isStale = false;
    const found = await readOnce().catch((thrown: unknown) => {
      const message = `The level files could not be read: ${messageOf(thrown)}`;
      return { diagnostics: [{ severity: "error", code: "unreadable", message } as const] };
    });
    if (!isStale) useFills.setState({ ...found, isReading: false });
  }
  isBusy = false;
}

async function readOnce(): Promise<Partial<typeof NOTHING_READ>> {
  const { document } = useDocument.getState();
  const { document: resolved, readings, diagnostics, files } = await resolver.resolve(document);
  const byPath = new Map(readings.map((reading) => [pathText(reading.path), reading]));
  const fills = holdersIn(document).map(({ path, value: holder }) => {
    const [value, old] = [valueAt(resolved, path) as Fill["value"], fillFor(holder)?.[1].value];
    const reading = byPath.get(pathText(path));
    return [
      holder,
      { value: isSameJson(old, value) ? old! : value, isRead: !!reading, details: reading?.details },
    ] as const;
  });
  return { fills: new Map(fills), diagnostics, files };
}
