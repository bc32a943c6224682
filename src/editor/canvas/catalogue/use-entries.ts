import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { useCanvas } from "../state/stores.ts";
import { catalogue, contextOf, declaringEntries, type Entry, GROUP_TITLES } from "./catalogue.ts";
import { search } from "./search.ts";

const GROUPS = Object.keys(GROUP_TITLES);

/** What can be added to the graph on the canvas: by group, or for a query, best first. */
export function useEntries(query: string): readonly Entry[] {
  const context = useCanvas(useShallow(({ diagram }) => contextOf(diagram)));
  const all = useMemo(
    () => catalogue(context).sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group)),
    [context],
  );
  return useMemo(() => [...search(all, query), ...declaringEntries(context, query)], [all, context, query]);
}
