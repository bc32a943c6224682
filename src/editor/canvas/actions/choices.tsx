import { StickyNote } from "lucide-react";
import { NodeIcon } from "../../ui/NodeIcon.tsx";
import { type Entry, GROUP_TITLES } from "../catalogue/catalogue.ts";
import type { Choice } from "../catalogue/EntryList.tsx";
import { search } from "../catalogue/search.ts";
import { addEntry, addNote, type Destination } from "./add.ts";

const NOTE = {
  title: "Note",
  keywords: ["comment", "frame", "sticky", "remark", "label"],
  help: "A comment on the canvas. With nodes selected, C frames them instead.",
};

/** A palette's rows: the entries that were found, and a note, which is no node, if it matches the query too. */
export function choicesToAdd(
  entries: readonly Entry[],
  query: string,
  destination: () => Destination,
  beforeAdding: () => void,
): (Choice & { entry?: Entry })[] {
  const nodes = entries.map((entry) => ({
    ...entry,
    entry,
    heading: GROUP_TITLES[entry.group],
    icon: <NodeIcon type={entry.type} />,
    choose() {
      beforeAdding();
      addEntry(entry, destination());
    },
  }));
  const notes = search([NOTE], query).map((note) => ({
    ...note,
    key: "note",
    heading: "Comments",
    icon: <StickyNote size={15} className="soft" aria-hidden />,
    choose() {
      beforeAdding();
      addNote(destination().at);
    },
  }));
  return [...nodes, ...notes];
}
