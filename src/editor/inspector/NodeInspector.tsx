import { BellOff, CircleHelp, ExternalLink, Trash2 } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import type { NodeType } from "../../definition/node.ts";
import { isOffered, type Shape } from "../../definition/shape.ts";
import { fullGraphName, fullNameOf, graphAt, nameIds } from "../../document/name-ids.ts";
import type { NodeDocument } from "../../document/schema.ts";
import { indexWires } from "../../document/wires.ts";
import { declarationsOf, portsOf } from "../../refactor/edits/scope.ts";
import { own } from "../../runtime/values/types.ts";
import { deleteSelection, toggleMuted } from "../canvas/actions/change.ts";
import { focusCanvas } from "../canvas/state/focus.ts";
import { NameInput } from "../fields/NameInput.tsx";
import { NodeField } from "../fields/NodeField.tsx";
import { Help, Property, setOrDelete, TextProperty } from "../fields/Property.tsx";
import { ProblemNote } from "../problems/ProblemNote.tsx";
import { useAnalysis } from "../stores/analysis.ts";
import { edit } from "../stores/document.ts";
import { inspect } from "../stores/inspected.ts";
import { placeInManual, showManual } from "../stores/manual.ts";
import { useResolved } from "../stores/resolved.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { NodeIcon } from "../ui/NodeIcon.tsx";
import { NodeRows } from "./NodeRows.tsx";
import { Header, Section } from "./Section.tsx";
import { Usages } from "./Usages.tsx";

const FOLLOWED = ["event", "openEvent", "playback", "message", "variable", "action", "subgraph", "zone"];

export function NodeInspector({ graph, index }: { graph: number; index: number }): ReactElement | null {
  const document = useResolved((whole) => whole);
  const library = useAnalysis((analysis) => analysis.library);
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const shown = useResolved((whole) => graphAt(whole, graph));
  const node = shown?.nodes?.[index];
  const wires = shown?.wires;
  const nodeId = node?.id ?? "";
  const sources = useMemo(
    () => new Map(Array.from(indexWires(wires).feeding.get(nodeId) ?? [], ([port, { start }]) => [port, start])),
    [wires, nodeId],
  );
  if (!shown || !node) return null;

  const type = library.get(node.type);
  const help = placeInManual(type);
  const declarations = declarationsOf({ document, graph: shown });
  const shape = type && portsOf(node, type, declarations);
  const fields = [...(shape?.fields ?? [])].filter(([field, spec]) =>
    isOffered(spec, declarations, own(node.fields, field)),
  );
  const hasInput = ({ field, row }: { field?: string; row?: string }): boolean =>
    field !== undefined &&
    (row === undefined ? fields.some(([name]) => name === field) : own(type?.rows?.fields, field) !== undefined);
  const graphName = fullNameOf(document, shown);
  const problems = diagnostics.filter(
    (problem) => problem.node === node.id && fullGraphName(problem) === graphName && !hasInput(problem),
  );
  const inputs = (advanced: boolean): ReactElement[] =>
    fields
      .filter(([, spec]) => (spec.advanced ?? false) === advanced)
      .map(([field, spec]) => {
        const isValueName =
          spec.mode === "literal" &&
          !spec.refers &&
          !spec.choices &&
          shape!.values.has(own(node.fields, field) as string) &&
          node.fields![field] !== "who";
        return isValueName ? (
          <Property key={field} label={field} help={spec.help}>
            <NameInput
              id={nameIds.value(nameIds.node(graph, index))}
              name={node.fields![field] as string}
              label={field}
            />
          </Property>
        ) : (
          <NodeField
            key={field}
            place={{ graph, node: node.id, field }}
            spec={spec}
            value={own(node.fields, field)}
            source={spec.mode === "literal" ? undefined : sources.get(field)}
          />
        );
      });
  const named = fields.find(
    ([field, { refers = "" }]) => FOLLOWED.includes(refers) && typeof own(node.fields, field) === "string",
  );

  return (
    <>
      <Header
        icon={<NodeIcon type={type} size={16} />}
        title={type?.title ?? node.type}
        help={type?.help ?? "This editor does not know the type. Its settings and wires are kept as they are."}
      >
        {help && <IconButton icon={CircleHelp} label="Help and example" keys="F1" onClick={() => showManual(help)} />}
        <IconButton icon={BellOff} label="Mute" keys="M" pressed={node.muted === true} onClick={toggleMuted} />
        <IconButton icon={Trash2} label="Delete node" keys="Delete" onClick={() => deleteSelection()} />
      </Header>
      {problems.map((problem, i) => (
        <ProblemNote key={i} problem={problem} />
      ))}
      <Property label="id" help="What wires and expressions call this node.">
        <NameInput id={nameIds.node(graph, index)} name={node.id} label="Node id" onEnter={focusCanvas} />
      </Property>
      {inputs(false)}
      {!type && (
        <pre className="code inspector-raw">{JSON.stringify({ fields: node.fields, rows: node.rows }, null, 1)}</pre>
      )}
      {type?.rows && (
        <NodeRows graph={graph} index={index} node={node} rows={type.rows} shape={shape!} sources={sources} />
      )}
      {fields.some(([, spec]) => spec.advanced) && <Section title="More">{inputs(true)}</Section>}
      <TextProperty
        label="Note"
        value={node.note}
        placeholder="Why it is here"
        onChange={(note, gesture) =>
          edit("Edit note", (draft) => setOrDelete(graphAt(draft, graph)!.nodes![index]!, "note", note), gesture)
        }
      />
      {named && <Named graph={graph} node={node} field={named[0]} refers={named[1].refers!} />}
      {type && <Ports type={type} shape={shape!} />}
    </>
  );
}

/** The other nodes that use what this one names: an event's senders and receivers, a variable's readers and writers. */
function Named({
  graph,
  node,
  field,
  refers,
}: {
  graph: number;
  node: NodeDocument;
  field: string;
  refers: string;
}): ReactElement {
  const document = useResolved((whole) => whole);
  const name = node.fields![field] as string;
  const declarations = declarationsOf({ document, graph: graphAt(document, graph)! });
  const declaration = declarations.find(refers, name);
  const found = declaration && declarations.placeOf(declaration);
  const open = found && (
    <Button variant="quiet" icon={ExternalLink} onClick={() => inspect({ kind: found.kind, index: found.index })}>
      Open {found.kind}
    </Button>
  );
  return <Usages title={`Uses of ${name}`} target={{ graph, node: node.id, field }} action={open} />;
}

function Ports({ type, shape }: { type: NodeType; shape: Shape }): ReactElement | null {
  const ports = [
    ...Array.from(shape.inputs, ([name, { help }]) => ({ name, help, kind: "input" })),
    ...Array.from(shape.outputs, ([name, { label = name, help }]) => ({ name: label, help, kind: "output" })),
    ...Object.entries(type.readouts ?? {}).flatMap(([name, { help, type: kind }]) =>
      shape.values.has(name) ? { name, help, kind } : [],
    ),
  ].filter(({ help }) => help);
  if (ports.length === 0) return null;
  return (
    <Section title="Ports">
      {ports.map(({ name, kind, help }) => (
        <p key={`${kind} ${name}`} className="inspector-help">
          <code>{name}</code>{" "}
          <span className="soft">
            {kind}: <Help text={help!} />
          </span>
        </p>
      ))}
    </Section>
  );
}
