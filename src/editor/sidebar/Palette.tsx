import { type ReactElement, useState } from "react";
import { nextDestination } from "../canvas/actions/add.ts";
import { choicesToAdd } from "../canvas/actions/choices.tsx";
import { EntryList } from "../canvas/catalogue/EntryList.tsx";
import { useEntries } from "../canvas/catalogue/use-entries.ts";
import { dragHandlers } from "../canvas/gestures/drop.ts";

/** Click a node to add it, or drag it to its place. */
export function Palette(): ReactElement {
  const [query, setQuery] = useState("");
  const choices = choicesToAdd(useEntries(query), query, nextDestination, () => setQuery("")).map((choice) => ({
    ...choice,
    drag: choice.entry && dragHandlers(choice.entry),
  }));
  return (
    <section className="palette" aria-label="Palette">
      <EntryList label="Search nodes" placeholder="Search nodes" query={query} onQuery={setQuery} choices={choices} />
    </section>
  );
}
