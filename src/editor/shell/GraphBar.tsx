import { Box, Monitor, Plus, Server, Workflow } from "lucide-react";
import { createElement, type ReactElement } from "react";
import { graphAt } from "../../document/name-ids.ts";
import { CopyPicker } from "../debugger/CopyPicker.tsx";
import { addDeclaration, BEHAVIOUR, KINDS, usesNetwork } from "../editing/declaration-kinds.ts";
import { ownerKindOf } from "../editing/declare.ts";
import { useDocument } from "../stores/document.ts";
import { showDialog } from "../stores/layout.ts";
import { graphsInSight, openLevel, showGraph, useView } from "../stores/view.ts";
import { IconButton } from "../ui/Button.tsx";
import { MaximiseButton } from "../ui/MaximiseButton.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";

const MOST_TABS = 40;

/** The row of tabs shrinks when a behaviour's picker of copies appears beside it, and when the pane is resized. */
function keepInView(tab: HTMLButtonElement): () => void {
  const observer = new ResizeObserver(() => tab.scrollIntoView({ block: "nearest", inline: "nearest" }));
  observer.observe(tab.parentElement!);
  return () => observer.disconnect();
}

/** The level's graphs and the game's own, above the canvas. Past the first few dozen, the Project tab lists them. */
export function GraphBar(): ReactElement {
  const shown = useView((view) => view.graph);
  const level = useView((view) => view.level);
  const whole = useDocument(({ document }) => document);
  const graphs = graphsInSight(whole, level);
  const levelName = whole.levels?.[level ?? -1]?.name;
  const hasSides = useDocument(({ document }) => usesNetwork(document));
  const ServerIcon = hasSides ? Server : Workflow;
  return (
    <nav className="graph-bar hstack" aria-label="Graphs">
      {whole.levels?.length ? (
        <select
          className="input graph-bar-level"
          aria-label="Level"
          title="The level that is shown here, on the map and in the preview"
          value={level ?? ""}
          onChange={({ target }) => openLevel(target.value === "" ? null : Number(target.value))}
        >
          {whole.levels.map(({ name }, i) => (
            <option key={i} value={i}>
              {name}
            </option>
          ))}
          <option value="">(no level)</option>
        </select>
      ) : null}
      <div className="tab-list" onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}>
        {graphs.map(
          ({ item: graph, index: i, level: owner }, place) =>
            (place < MOST_TABS || i === shown) && (
              <button
                key={i}
                type="button"
                className={owner ? "tab graph-bar-own" : "tab"}
                aria-current={i === shown}
                ref={i === shown ? keepInView : undefined}
                title={`${hasSides ? `${graph.side ?? "server"} ` : ""}${ownerKindOf(graph) ?? "graph"}${levelName === undefined ? "" : ` of ${owner?.name ?? "the whole game"}`}`}
                onClick={() => showGraph(i)}
              >
                {createElement(
                  graph.subgraph
                    ? Box
                    : graph.for !== undefined
                      ? BEHAVIOUR.icon
                      : graph.side === "client"
                        ? Monitor
                        : ServerIcon,
                  {
                    size: 13,
                    "aria-hidden": true,
                  },
                )}
                {graph.name}
              </button>
            ),
        )}
      </div>
      <Menu trigger={<IconButton icon={Plus} label="Add a graph" />}>
        {levelName !== undefined && (
          <MenuItem icon={ServerIcon} onSelect={() => addDeclaration("graph", undefined, level)}>
            Graph in {levelName}
          </MenuItem>
        )}
        <MenuItem icon={ServerIcon} onSelect={() => addDeclaration("graph")}>
          {hasSides ? "Server graph" : "Graph"}
          {levelName !== undefined && " for the whole game"}
        </MenuItem>
        <MenuItem icon={BEHAVIOUR.icon} onSelect={() => showDialog("behaviour")}>
          Behaviour…
        </MenuItem>
        <MenuItem icon={Monitor} onSelect={() => addDeclaration("graph", "client")}>
          Client graph
        </MenuItem>
        <MenuItem icon={Box} onSelect={() => addDeclaration("subgraph", graphAt(whole, shown)?.side)}>
          Subgraph
        </MenuItem>
        <MenuItem icon={KINDS.level.icon} onSelect={() => addDeclaration("level")}>
          Level
        </MenuItem>
      </Menu>
      <span className="grow" />
      <CopyPicker />
      <MaximiseButton pane="canvas" />
    </nav>
  );
}
