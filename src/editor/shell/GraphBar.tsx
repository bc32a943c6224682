import { Box, Monitor, Plus, Server } from "lucide-react";
import type { ReactElement } from "react";
import type { GraphDocument } from "../../document/schema.ts";
import { addDeclaration } from "../editing/declaration-kinds.ts";
import { useDocument } from "../stores/document.ts";
import { showGraph, useView } from "../stores/view.ts";
import { IconButton } from "../ui/Button.tsx";
import { MaximiseButton } from "../ui/MaximiseButton.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";

const MOST_TABS = 40;

export function GraphIcon({ graph: { subgraph, side } }: { graph: GraphDocument }): ReactElement {
  const Icon = subgraph ? Box : side === "client" ? Monitor : Server;
  return <Icon size={13} aria-hidden />;
}

/** The file's graphs, above the canvas. Past the first few dozen, the Project tab lists them. */
export function GraphBar(): ReactElement {
  const shown = useView((view) => view.graph);
  const graphs = useDocument(({ document }) => document.graphs);
  return (
    <nav className="graph-bar hstack" aria-label="Graphs">
      <div className="tab-list">
        {graphs.map(
          (graph, i) =>
            (i < MOST_TABS || i === shown) && (
              <button
                key={i}
                type="button"
                className="tab"
                aria-current={i === shown}
                title={`${graph.side ?? "server"} ${graph.subgraph ? "subgraph" : "graph"}`}
                onClick={() => showGraph(i)}
              >
                <GraphIcon graph={graph} />
                {graph.name}
              </button>
            ),
        )}
      </div>
      <Menu trigger={<IconButton icon={Plus} label="Add a graph" />}>
        <MenuItem icon={Server} onSelect={() => addDeclaration("graph")}>
          Server graph
        </MenuItem>
        <MenuItem icon={Monitor} onSelect={() => addDeclaration("graph", "client")}>
          Client graph
        </MenuItem>
        <MenuItem icon={Box} onSelect={() => addDeclaration("subgraph", graphs[shown]?.side)}>
          Subgraph
        </MenuItem>
      </Menu>
      <span className="grow" />
      <MaximiseButton pane="canvas" />
    </nav>
  );
}
