import { Command } from "cmdk";
import "./debugger.css";
import { ChevronDown, Crosshair } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactElement, useState } from "react";
import { behaviourOf, narrows } from "../../debug/trace/copies.ts";
import type { Journal } from "../../debug/trace/journal.ts";
import { fullNameOf, graphAt } from "../../document/name-ids.ts";
import type { Instance } from "../../runtime/engine/instance.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Behaviour } from "../../runtime/game/behaviour.ts";
import { Dropdown } from "../fields/Dropdown.tsx";
import { pickEntity, shownEntity } from "../session/picking.ts";
import { isReplaying, usePanelUpdates, usePreview } from "../session/session.ts";
import { useDocument } from "../stores/document.ts";
import { useView } from "../stores/view.ts";

const MOST_LISTED = 100;

/** The behaviours that a graph runs in: itself, or those that use it. */
function behavioursRunning(journal: Journal, graph: string, player: string | null): Behaviour[] {
  const all = journal
    .sides(player)
    .flatMap(({ engine, wiring }) => wiring.firstNodesOf(graph).flatMap((node) => behaviourOf(engine, node) ?? []));
  return [...new Set(all)];
}

function activeStates(copy: Instance): string {
  const states = copy.template.nodes
    .slice(1)
    .filter((node) => node.stateIndex !== NONE && node.engine.isOpen(node.position, copy));
  return states.map(({ engine, index }) => engine.tables.nodeIds[index]).join(", ");
}

/** Chooses which copy of a behaviour the canvas and the debugger show. It is there only for a graph that has copies. */
export function CopyPicker(): ReactElement | null {
  usePanelUpdates();
  const replay = usePreview((state) => state.replay);
  const focus = usePreview((state) => state.focus);
  const index = useView((view) => view.graph);
  const graph = useDocument(({ document }) => fullNameOf(document, graphAt(document, index)));
  const [open, setOpen] = useState(false);
  const behaviours = replay && graph !== undefined ? behavioursRunning(replay.journal, graph, focus) : [];
  if (behaviours.length === 0) return null;
  const count = behaviours.reduce((sum, behaviour) => sum + behaviour.count, 0);
  const shown = shownEntity();
  const own = behaviours.filter((behaviour) => narrows(shown, behaviour));
  const isRunning = own.some((behaviour) =>
    behaviour.copyOn(behaviour.state.engine.world.entities.get(shown!.id) ?? null),
  );
  const all = count === 0 ? "No copies" : count === 1 ? "1 copy" : `All ${count} copies`;
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        className="input field-box copy-picker"
        role="combobox"
        aria-label="Copy shown"
        data-picked={own.length > 0 || undefined}
      >
        <Crosshair size={13} aria-hidden />
        <span className="grow clip">
          {own.length === 0 ? all : isRunning || isReplaying() ? shown!.id : `${shown!.id} (not running)`}
        </span>
        <ChevronDown size={12} className="soft" aria-hidden />
      </Popover.Trigger>
      <Dropdown label="Copy shown">
        <Copies
          behaviours={behaviours}
          onPick={(id) => {
            pickEntity(id);
            setOpen(false);
          }}
        />
      </Dropdown>
    </Popover.Root>
  );
}

function Copies({
  behaviours,
  onPick,
}: {
  behaviours: readonly Behaviour[];
  onPick: (id: string | null) => void;
}): ReactElement {
  const [search, setSearch] = useState("");
  const typed = search.trim().toLowerCase();
  const copies = new Map<string, Instance>();
  for (const copy of behaviours.flatMap((behaviour) => behaviour.instances()))
    if (copy.self?.id.toLowerCase().includes(typed)) copies.set(copy.self.id, copy);
  const tags = behaviours.flatMap(({ row }) => row.tag ?? []);
  return (
    <Command className="field-picker" label="Find a copy" shouldFilter={false} loop>
      <Command.Input
        className="input"
        placeholder="Find, or click one on the map"
        value={search}
        onValueChange={setSearch}
      />
      <Command.List>
        {typed === "" && (
          <Command.Item value="all" className="menu-item" onSelect={() => onPick(null)}>
            All copies
          </Command.Item>
        )}
        {[...copies].slice(0, MOST_LISTED).map(([id, copy]) => (
          <Command.Item key={id} value={`copy ${id}`} className="menu-item" onSelect={() => onPick(id)}>
            <span className="clip">{id}</span>
            <span className="grow clip soft code field-picker-detail">{activeStates(copy)}</span>
          </Command.Item>
        ))}
      </Command.List>
      {copies.size > MOST_LISTED && (
        <p className="soft field-picker-hint">Type to find the other {copies.size - MOST_LISTED}.</p>
      )}
      {copies.size === 0 && (
        <p className="soft field-picker-hint">
          {typed === "" && tags.length > 0
            ? `Nothing has the tag ${tags[0]} now. Give it to a prop on the map, or to a Spawn.`
            : "None is running."}
        </p>
      )}
    </Command>
  );
}
