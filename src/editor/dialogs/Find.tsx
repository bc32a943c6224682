import { StickyNote } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { showValue } from "../../definition/view.ts";
import { DECLARATION_KINDS, fullGraphName, listedIn } from "../../document/name-ids.ts";
import type { CommentDocument, NodeDocument } from "../../document/schema.ts";
import { bringIntoView } from "../canvas/state/camera.ts";
import { focusCanvas } from "../canvas/state/focus.ts";
import { KINDS } from "../editing/declaration-kinds.ts";
import { goToNode } from "../editing/reveal.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { inspect } from "../stores/inspected.ts";
import { resolvedDocument } from "../stores/resolved.ts";
import { selectNodes, showGraph } from "../stores/view.ts";
import { NodeIcon } from "../ui/NodeIcon.tsx";
import { type Choice, Chooser } from "./Chooser.tsx";

function choice(icon: () => ReactNode, name: string, detail: string, place: string, choose: () => void): Choice {
  return {
    text: `${name} ${detail} ${place}`,
    choose,
    render: () => (
      <>
        {icon()}
        <span className="clip chooser-name">{name}</span> <span className="grow clip soft">{detail}</span>{" "}
        <span className="soft">{place}</span>
      </>
    ),
  };
}

function contentsOf({ fields = {}, rows = [], note = "" }: NodeDocument): string {
  return [...[fields, ...rows].flatMap((holder) => Object.values(holder).map((value) => showValue(value))), note]
    .filter(Boolean)
    .join(" · ");
}

function goToFound(graph: number, node: string): void {
  goToNode(graph, node);
  focusCanvas();
}

function goToComment(graph: number, { id, at: [x, y], size: [width, height] = [240, 80] }: CommentDocument): void {
  showGraph(graph);
  selectNodes([], [id]);
  requestAnimationFrame(() => bringIntoView({ x, y, width, height }));
}

function everythingInFile(): Choice[] {
  const document = resolvedDocument();
  const { library } = useAnalysis.getState();
  const declared = DECLARATION_KINDS.flatMap((kind) => {
    const { icon: Icon, colour } = KINDS[kind];
    return listedIn(document, kind).map(({ item: { name, help = "" }, level }, index) =>
      choice(
        () => <Icon size={15} color={colour} aria-hidden />,
        name,
        help,
        level ? `${kind} in ${level.name}` : kind,
        () => inspect({ kind, index }),
      ),
    );
  });
  const drawn = listedIn(document, "graph").flatMap(
    ({ item: { name: own, nodes = [], comments = [] }, level }, graph) => {
      const name = fullGraphName({ level: level?.name, graph: own });
      return [
        ...nodes.map((node) => {
          const type = library.get(node.type);
          return choice(
            () => <NodeIcon type={type} />,
            node.id,
            `${type?.title ?? node.type}: ${contentsOf(node)}`,
            name,
            () => goToFound(graph, node.id),
          );
        }),
        ...comments.map((comment) =>
          choice(
            () => <StickyNote size={15} className="soft" aria-hidden />,
            "comment",
            comment.text,
            name,
            () => goToComment(graph, comment),
          ),
        ),
      ];
    },
  );
  return [...declared, ...drawn];
}

export function Find(): ReactElement {
  const [choices] = useState(everythingInFile);
  return (
    <Chooser title="Find" placeholder="A node, a name, or any text in a field, note or comment" choices={choices} />
  );
}
