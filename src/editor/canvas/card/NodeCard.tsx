import type { Node, NodeProps } from "@xyflow/react";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type FocusEvent, memo, type ReactElement, useEffect, useRef } from "react";
import type { Diagnostic } from "../../../document/diagnostics.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { useLive } from "../../stores/live.ts";
import { selectNodes, useView } from "../../stores/view.ts";
import { NodeIcon } from "../../ui/NodeIcon.tsx";
import { ToneIcon } from "../../ui/ToneIcon.tsx";
import type { Card } from "../model/diagram.ts";
import { isState } from "../model/frames.ts";
import { bringIntoView } from "../state/camera.ts";
import { describeProblem, problemsByNode, problemsOfFolded } from "../state/problems.ts";
import { toggleExpanded, useCanvas } from "../state/stores.ts";
import { CardLineView } from "./CardLine.tsx";
import { FoldButton } from "./FoldButton.tsx";
import { ClippedText } from "./parts.tsx";
import { PortHandle } from "./PortHandle.tsx";

export type FlowNode = Node<{ card: Card; graph: string }, "card">;

const MOST_STATUS_LINES = 4;

/** React Flow passes the position too, and a card need not be drawn again for that. */
export function NodeCard({ data }: NodeProps<FlowNode>): ReactElement {
  return <CardBody {...data} />;
}

const CardBody = memo(function CardBody({ card, graph }: FlowNode["data"]): ReactElement {
  const { id, node, layout } = card;
  const { type, header, extras, expanded } = layout;
  const key = `${graph}/${id}`;
  const selection = useView(({ nodes }) => (nodes.has(id) ? Math.min(nodes.size, 2) : 0));
  const foldedInto = useCanvas(({ diagram }) => (layout.folded ? diagram.foldedInto : undefined));
  const problems = useAnalysis(({ diagnostics }) =>
    (foldedInto ? problemsOfFolded(diagnostics, graph, foldedInto) : problemsByNode(diagnostics)).get(key),
  );
  const isActive = useLive(({ nodes }) => nodes.get(key)?.isActive);
  const isShared = useAnalysis(({ shared }) => shared.has(key));
  const stopped = useLive(({ stoppedAt }) => stoppedAt === key);
  const breakpoint = useLive(({ breakpoints }) => breakpoints.get(key));
  const focusing = useCanvas((canvas) => canvas.focusing === id);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!focusing) return;
    element.current?.focus({ preventScroll: true });
    useCanvas.setState({ focusing: null });
  }, [focusing]);

  const onFocus = ({ target }: FocusEvent): void => {
    if (selection > 0 || !target.matches(":focus-visible")) return;
    selectNodes([id]);
    bringIntoView(card);
  };
  const props = { card, graph, tabIndex: selection === 1 ? 0 : -1 } as const;
  const title = type?.title ?? "Unknown node";
  const flags = [
    selection > 0 && "selected",
    node.muted && "muted",
    stopped && "stopped",
    isActive && "active",
    problems?.[0]!.severity,
  ];
  return (
    <div
      ref={element}
      className={`card kind-${layout.kind} ${flags.filter(Boolean).join(" ")}`}
      role="group"
      tabIndex={0}
      aria-label={`${title} ${id}: ${layout.summary}`}
      data-node={id}
      onFocus={onFocus}
    >
      <div
        className="card-header"
        data-help={`${layout.summary}\n${node.note ?? type?.help ?? "This editor does not know its type. It is kept as it is."}`}
      >
        {header.input && <PortHandle {...props} port={header.input} />}
        <span className="card-icon">
          <NodeIcon type={type} size={16} />
        </span>
        <span className="card-caption">
          <span className="card-title">{title}</span>
          {node.muted && <span className="card-flag">muted</span>}
          {isShared && (
            <span
              className="card-flag"
              data-help="All players share it. For one each, set “separate by” to who, under the arrow below."
            >
              shared
            </span>
          )}
          <ClippedText
            className="card-id"
            text={
              layout.folded
                ? node.fields?.initial
                  ? "initial"
                  : ""
                : node.state === undefined
                  ? id
                  : `${id} in ${node.state}`
            }
          />
        </span>
        <span className="card-summary clip">{layout.folded ? id : layout.summary}</span>
        {isState(card) && <FoldButton {...props} />}
        {header.output && <PortHandle {...props} port={header.output} />}
      </div>
      {layout.lines.map((line, index) => (
        <CardLineView key={index} {...props} line={line} problems={problems} />
      ))}
      {extras.length > 0 && (
        <button
          type="button"
          className="card-more"
          tabIndex={props.tabIndex}
          aria-label="More fields and readouts"
          aria-expanded={expanded}
          data-help={`${expanded ? "Hide" : "Show"} ${extras.join(", ")}`}
          onClick={() => toggleExpanded(id)}
        >
          {expanded ? <ChevronUp size={12} aria-hidden /> : <ChevronDown size={12} aria-hidden />}
        </button>
      )}
      {breakpoint !== undefined && (
        <span
          className="card-breakpoint"
          role="img"
          aria-label="Breakpoint"
          data-help={breakpoint ? `Stops here if ${breakpoint}` : "Stops here"}
        >
          {breakpoint && "?"}
        </span>
      )}
      <CardNotes nodeKey={key} problems={problems} stopped={stopped} />
    </div>
  );
});

interface NotesProps {
  readonly nodeKey: string;
  readonly problems: readonly Diagnostic[] | undefined;
  readonly stopped: boolean;
}

/** The node's problems and live status. They are drawn below the card, so that the card's size never changes. */
function CardNotes({ nodeKey, problems, stopped }: NotesProps): ReactElement {
  const live = useLive(({ nodes }) => nodes.get(nodeKey));
  const status = live?.status ?? [];
  const first = problems?.[0];
  return (
    <>
      {live && live.lit.size > 0 && <span className="card-glow" />}
      <div className="card-notes">
        {stopped && <p className="card-status stopped">Stopped here</p>}
        {status.slice(0, MOST_STATUS_LINES).map((line, index) => (
          <p key={index} className="card-status clip">
            {line}
          </p>
        ))}
        {status.length > MOST_STATUS_LINES && (
          <p className="card-status">and {status.length - MOST_STATUS_LINES} more</p>
        )}
        {live?.fault && <CardProblem tone="error" text={`Fault: ${live.fault}`} help={live.fault} />}
        {first && (
          <CardProblem
            tone={first.severity}
            text={problems.length > 1 ? `${first.message} (+${problems.length - 1})` : first.message}
            help={problems.slice(0, 6).map(describeProblem).join("\n")}
          />
        )}
      </div>
    </>
  );
}

function CardProblem({ tone, text, help }: { tone: Diagnostic["severity"]; text: string; help: string }): ReactElement {
  return (
    <p className={`card-remark tone-${tone}`} data-help={help}>
      <ToneIcon tone={tone} />
      <span>{text}</span>
    </p>
  );
}
