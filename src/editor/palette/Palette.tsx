import { type ReactElement, useState } from "react";
import { addEntry } from "../canvas/actions/add.ts";
import { carry } from "../canvas/gestures/drop.ts";
import { GROUP_TITLES } from "./catalogue.ts";
import { type Choice, EntryList } from "./EntryList.tsx";
import { useEntries } from "./use-entries.ts";

/** Click a node to add it, or drag it to its place. */
export function Palette(): ReactElement {
  const [query, setQuery] = useState("");
  const choices = useEntries(query).map((entry): Choice => ({
    ...entry,
    heading: GROUP_TITLES[entry.group],
    drag: carry(entry),
    choose() {
      addEntry(entry);
      setQuery("");
    },
  }));
  return (
    <section className="palette" aria-label="Palette">
      <EntryList label="Search nodes" placeholder="Search nodes" query={query} onQuery={setQuery} choices={choices} />
    </section>
  );
}
