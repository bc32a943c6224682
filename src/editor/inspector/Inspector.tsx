import { BellOff, Layers, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { declarationsIn, graphAt } from "../../document/name-ids.ts";
import { collapseSelection, deleteSelection, toggleMuted } from "../canvas/actions/change.ts";
import "./inspector.css";
import { useDocument } from "../stores/document.ts";
import { useInspected } from "../stores/inspected.ts";
import { sceneOf } from "../stores/resolved.ts";
import { useView } from "../stores/view.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { DeclarationInspector } from "./DeclarationInspector.tsx";
import { FileSettings } from "./FileSettings.tsx";
import { NodeInspector } from "./NodeInspector.tsx";
import { SourceSection } from "./SourceSection.tsx";
import { TagInspector } from "./TagInspector.tsx";

/** The selected node, the chosen declaration, or else the graph and the file. */
export function Inspector(): ReactElement {
  const graph = useView((view) => view.graph);
  const level = useView((view) => view.level);
  const selected = useView((view) => view.nodes);
  const inspected = useInspected((state) => state.inspected);
  const opening = useDocument((state) => state.opening);
  const [only] = selected.size === 1 ? selected : [];
  const index = useDocument(({ document }) =>
    only === undefined ? -1 : (graphAt(document, graph)?.nodes?.findIndex(({ id }) => id === only) ?? -1),
  );
  const exists = useDocument(
    ({ document }) =>
      inspected?.kind === "tag" ||
      (inspected !== null && inspected.index < declarationsIn(document, inspected.kind).length),
  );
  const hasLevelFile = useDocument(({ document }) => sceneOf(document, level)?.from !== undefined);
  const sections = [<FileSettings key="file" />, <SourceSection key="source" taker={{ level }} />];
  if (selected.size > 1) return <Several count={selected.size} />;
  const shown = exists ? inspected! : ({ kind: "graph", index: graph } as const);
  return index >= 0 ? (
    <div className="inspector" key={`${opening} ${graph} ${index}`}>
      <NodeInspector graph={graph} index={index} />
    </div>
  ) : shown.kind === "tag" ? (
    <div className="inspector" key={`${opening} tag`}>
      <TagInspector name={shown.name} />
    </div>
  ) : (
    <div className="inspector" key={`${opening} ${shown.kind} ${shown.index}`}>
      <DeclarationInspector {...shown} />
      {shown.kind === "graph" && (hasLevelFile ? sections.toReversed() : sections)}
    </div>
  );
}

function Several({ count }: { count: number }): ReactElement {
  return (
    <Empty>
      <p>{count} nodes are selected.</p>
      <div className="vstack">
        <Button icon={Layers} onClick={collapseSelection}>
          Collapse into a subgraph
        </Button>
        <Button icon={BellOff} onClick={toggleMuted}>
          Mute or unmute
        </Button>
        <Button icon={Trash2} variant="danger" onClick={() => deleteSelection()}>
          Delete
        </Button>
      </div>
    </Empty>
  );
}
