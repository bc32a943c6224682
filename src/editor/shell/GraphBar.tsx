import { Box, Monitor, Plus, Server, Workflow } from "lucide-react";
import { createElement, type ReactElement } from "react";
import { CopyPicker } from "../debugger/CopyPicker.tsx";
import { addDeclaration, BEHAVIOUR, usesNetwork } from "../editing/declaration-kinds.ts";
import { ownerKindOf } from "../editing/declare.ts";
import { useDocument } from "../stores/document.ts";
import { showDialog } from "../stores/layout.ts";
import { showGraph, useView } from "../stores/view.ts";
import { IconButton } from "../ui/Button.tsx";
import { MaximiseButton } from "../ui/MaximiseButton.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";

const MOST_TABS = 40;

function scrollIntoView(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The file's graphs, above the canvas. Past the first few dozen, the Project tab lists them. */
export function GraphBar(): ReactElement {
  const shown = useView((view) => view.graph);
  const graphs = useDocument(({ document }) => document.graphs);
  const hasSides = useDocument(({ document }) => usesNetwork(document));
  const ServerIcon = hasSides ? Server : Workflow;
  return (
    <nav className="graph-bar hstack" aria-label="Graphs">
      <div className="tab-list" onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}>
        {graphs.map(
          (graph, i) =>
            (i < MOST_TABS || i === shown) && (
              <button
                key={i}
                type="button"
                className="tab"
                aria-current={i === shown}
                ref={i === shown ? scrollIntoView : undefined}
                title={`${hasSides ? `${graph.side ?? "server"} ` : ""}${ownerKindOf(graph) ?? "graph"}`}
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
        <MenuItem icon={ServerIcon} onSelect={() => addDeclaration("graph")}>
          {hasSides ? "Server graph" : "Graph"}
        </MenuItem>
        <MenuItem icon={BEHAVIOUR.icon} onSelect={() => showDialog("behaviour")}>
          Behaviour…
        </MenuItem>
        <MenuItem icon={Monitor} onSelect={() => addDeclaration("graph", "client")}>
          Client graph
        </MenuItem>
        <MenuItem icon={Box} onSelect={() => addDeclaration("subgraph", graphs[shown]?.side)}>
          Subgraph
        </MenuItem>
      </Menu>
      <span className="grow" />
      <CopyPicker />
      <MaximiseButton pane="canvas" />
    </nav>
  );
}
