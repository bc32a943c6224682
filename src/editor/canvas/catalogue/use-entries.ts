import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { useDocument } from "../../stores/document.ts";
import { useCanvas } from "../state/stores.ts";
import { catalogue, contextOf, declaringEntries, type Entry, GROUP_TITLES } from "./catalogue.ts";
import { search } from "./search.ts";

const GROUPS = Object.keys(GROUP_TITLES);

/** What can be added to the graph on the canvas: by group, or for a query, best first. */
export function useEntries(query: string): readonly Entry[] {
  const context = useCanvas(useShallow(({ diagram }) => contextOf(diagram)));
  const hidden = useDocument(({ document }) => document.hiddenGroups);
  const all = useMemo(
    () =>
      catalogue(context)
        .filter(({ group, type }) => group === "game" || !hidden?.includes(type.kind))
        .sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group)),
    [context, hidden],
  );
  return useMemo(() => [...search(all, query), ...declaringEntries(context, query)], [all, context, query]);
}
