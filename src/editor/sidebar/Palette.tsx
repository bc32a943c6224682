import { type ReactElement, useState } from "react";
import { addEntry } from "../canvas/actions/add.ts";
import { GROUP_TITLES } from "../canvas/catalogue/catalogue.ts";
import { type Choice, EntryList } from "../canvas/catalogue/EntryList.tsx";
import { useEntries } from "../canvas/catalogue/use-entries.ts";
import { dragHandlers } from "../canvas/gestures/drop.ts";

/** Click a node to add it, or drag it to its place. */
export function Palette(): ReactElement {
  const [query, setQuery] = useState("");
  const choices = useEntries(query).map((entry): Choice => ({
    ...entry,
    heading: GROUP_TITLES[entry.group],
    drag: dragHandlers(entry),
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
