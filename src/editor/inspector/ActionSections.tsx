import { ExternalLink, Plus, WandSparkles, X } from "lucide-react";
import type { ReactElement } from "react";
/** How an action ends, and what stands in for the game in the preview. */
import { exitsOf } from "../../document/callables.ts";
import { newUid } from "../../document/identity.ts";
import { nameIds } from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import { type ActionDocument, isExpression } from "../../document/schema.ts";
import { makeStandIn, setWaits } from "../../refactor/edits/actions.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { ExpressionInput } from "../fields/expression/ExpressionInput.tsx";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { Property, setOrDelete, setting, typingGesture } from "../fields/Property.tsx";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { findGraph, showGraph } from "../stores/view.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Arguments, withKey } from "./Arguments.tsx";
import { Section } from "./Section.tsx";

export function ActionEndings({ index }: { index: number }): ReactElement {
  const action = useDocument(({ document }) => document.actions![index]!);
  const id = nameIds.declaration("action", index);
  const change = (label: string, write: (draft: ActionDocument) => void, gesture?: string): void =>
    edit(label, (draft) => write(draft.actions![index]!), gesture);
  const { exits = [], exitUids } = action;
  const addExit = (): void =>
    change("Add exit", (draft) => {
      const name = new FreshNames(exits).take("exit");
      draft.exits = [...exitsOf(action), name];
      draft.exitUids = withKey(exitUids, name, newUid());
    });
  const removeExit = (name: string): void =>
    change("Remove exit", (draft) => {
      draft.exits = exits.filter((exit) => exit !== name);
      setOrDelete(draft, "exitUids", withKey(exitUids, name, undefined));
    });
  const wait = (waits: unknown): void =>
    edit("Set waits", (document) =>
      setWaits({ document, library: useAnalysis.getState().library }, document.actions![index]!, waits === true),
    );
  return (
    <>
      <Section title="Time">
        <Property label="waits" help="It takes time. Do Action waits until the game ends it by one of its exits.">
          <FieldEditor spec={setting("bool")} label="waits" value={action.waits ?? false} onChange={wait} />
        </Property>
      </Section>
      {action.waits && (
        <Section title="Exits" action={<IconButton icon={Plus} label="Add exit" onClick={addExit} />}>
          {exits.length === 0 && <p className="soft inspector-help">It has the one exit, done.</p>}
          {exits.map((exit, i) => (
            <div key={i} className="inspector-row-head" role="group" aria-label={`Exit ${exit}`}>
              <NameInput id={nameIds.exit(id, i)} name={exit} label="Exit name" />
              <IconButton icon={X} label="Remove exit" disabled={exits.length === 1} onClick={() => removeExit(exit)} />
            </div>
          ))}
        </Section>
      )}
      {action.waits && <Arguments list="returns" owner={id} declaration={action} hasBits={false} change={change} />}
    </>
  );
}

const NO_STAND_IN = "(none)";

export function ActionStandIn({ index }: { index: number }): ReactElement {
  const action = useDocument(({ document }) => document.actions![index]!);
  const graphs = useDocument(({ document }) => document.graphs);
  const subgraphs = graphs.filter((graph) => graph.subgraph && sideOf(graph) === sideOf(action));
  const chosen = graphs.findIndex(({ name, subgraph }) => subgraph && name === action.standIn);
  const choose = (name: unknown): void =>
    edit("Set stand-in", (draft) =>
      setOrDelete(draft.actions![index]!, "standIn", name === NO_STAND_IN ? undefined : (name as string)),
    );
  const make = (): void => {
    edit("Make a stand-in", (draft) => makeStandIn(draft, draft.actions![index]!));
    showGraph(findGraph(useDocument.getState().document.actions![index]!.standIn ?? ""));
  };
  return (
    <Section title="Stand-in">
      <p className="soft inspector-help">
        A subgraph that plays the game’s part in the preview and in tests.
        {action.waits && " With none, the preview has a button for each exit."}
      </p>
      {(subgraphs.length > 0 || action.standIn !== undefined) && (
        <Property label="subgraph">
          <FieldEditor
            spec={setting("text", [NO_STAND_IN, ...subgraphs.map(({ name }) => name)])}
            label="Stand-in"
            value={action.standIn ?? NO_STAND_IN}
            onChange={choose}
          />
        </Property>
      )}
      {chosen < 0 ? (
        <Button icon={WandSparkles} onClick={make}>
          Make a stand-in
        </Button>
      ) : (
        <Button icon={ExternalLink} onClick={() => showGraph(chosen)}>
          Open the stand-in
        </Button>
      )}
    </Section>
  );
}

export function QueryStandIn({ index }: { index: number }): ReactElement {
  const { standIn = "", returns } = useDocument(({ document }) => document.queries![index]!);
  const problem = useAnalysis(({ diagnostics }) =>
    diagnostics.find(({ path }) => path === `queries[${index}].standIn`),
  );
  const change = (text: string | undefined): void =>
    edit("Set stand-in", (draft) => setOrDelete(draft.queries![index]!, "standIn", text), typingGesture("stand-in"));
  return (
    <Section title="Stand-in">
      <p className="soft inspector-help">
        An expression over its arguments, which answers in the preview and in tests. With none, you type the answer
        there.
      </p>
      <div className="field-editor">
        <ExpressionInput
          text={isExpression(standIn) ? standIn.expr : standIn}
          label="Stand-in"
          type={returns}
          place={{ query: index, graph: NONE, node: "", field: "value" }}
          problem={problem}
          compact={false}
          takesFocus={false}
          onChange={change}
        />
      </div>
    </Section>
  );
}
