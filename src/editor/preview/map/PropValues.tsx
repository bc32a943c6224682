import { Crosshair, RotateCcw, X } from "lucide-react";
import { Fragment, type ReactElement, useMemo } from "react";
import { Declarations } from "../../../document/declarations.ts";
import { graphsOf } from "../../../document/name-ids.ts";
import type { GraphDocument, VariableDocument } from "../../../document/schema.ts";
import { settingsFor } from "../../../refactor/edits/settings.ts";
import { type HostValue, holdsEntities, own } from "../../../runtime/values/types.ts";
import { BEHAVIOUR } from "../../editing/declaration-kinds.ts";
import { FieldEditor } from "../../fields/FieldEditor.tsx";
import { setting } from "../../fields/Property.tsx";
import { useDocument } from "../../stores/document.ts";
import { uncover } from "../../stores/layout.ts";
import { showGraph } from "../../stores/view.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { editedScene, useMappedScene } from "./edited-scene.ts";
import { setPropValue, toggleLinking, useLinking } from "./links.ts";

/** What the map itself sets. */
const PLACING = ["position", "angles", "parent"];

/** What a prop's variables start as: the settings of the behaviours that its tags give it, and the per-entity variables. */
export function PropValues({ index }: { index: number }): ReactElement {
  const document = useDocument((state) => state.document);
  const declarations = useMemo(() => new Declarations(document, "server"), [document]);
  const { tags = [], values = {} } = editedScene(useMappedScene()).props![index]!;
  const settings = settingsFor(declarations, tags);
  const behaviours = graphsOf(document).filter((graph) => !graph.subgraph && tags.includes(graph.for!));
  const rowsOf = (fits: (graph: GraphDocument | undefined) => boolean): ReactElement[] =>
    settings
      .filter(({ graph }) => fits(graph))
      .map(({ variable }) => (
        <PropValue
          key={variable.name}
          prop={index}
          variable={variable}
          usual={declarations.startingValueOf(variable)}
        />
      ));
  const leftOver = Object.keys(values).filter(
    (name) => !PLACING.includes(name) && !settings.some(({ variable }) => variable.name === name),
  );
  const open = (graph: GraphDocument): void => {
    uncover("canvas");
    showGraph(graphsOf(document).indexOf(graph));
  };
  return (
    <>
      {behaviours.map((behaviour, i) => (
        <Fragment key={i}>
          <p className="prop-behaviour">
            <Button variant="quiet" icon={BEHAVIOUR.icon} title="Open this behaviour" onClick={() => open(behaviour)}>
              {behaviour.name}
            </Button>
          </p>
          {rowsOf((graph) => graph === behaviour)}
        </Fragment>
      ))}
      {rowsOf((graph) => !behaviours.includes(graph!))}
      {leftOver.map((name) => (
        <p key={name} className="hstack soft">
          <span className="grow">It sets {name}, which none of its behaviours has.</span>
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => setPropValue(index, name, undefined)} />
        </p>
      ))}
    </>
  );
}

function PropValue({
  prop,
  variable: { name, type, help },
  usual,
}: {
  prop: number;
  variable: VariableDocument;
  usual: HostValue;
}): ReactElement {
  const given = own(editedScene(useMappedScene()).props?.[prop]?.values, name);
  const isLinking = useLinking(({ link }) => link?.name === name);
  return (
    <>
      <span className={`clip prop-value-name ${given === undefined ? "soft" : "overridden"}`} title={help ?? name}>
        {name}
      </span>
      <div className="hstack prop-value">
        <FieldEditor
          compact
          label={name}
          spec={{ ...setting(type), default: usual }}
          value={given}
          onChange={(next, gesture) => setPropValue(prop, name, next as HostValue | undefined, gesture)}
        />
        {holdsEntities(type) && (
          <IconButton
            icon={Crosshair}
            label={`Pick ${name} on the map`}
            pressed={isLinking}
            onClick={() => toggleLinking({ prop, name, isList: type !== "entity" })}
          />
        )}
        {/* It stays, so that it keeps the focus and a second click does not land on the field. */}
        <IconButton
          className="prop-value-reset"
          icon={RotateCcw}
          label={`Reset ${name}`}
          aria-disabled={given === undefined}
          onClick={() => given !== undefined && setPropValue(prop, name, undefined)}
        />
      </div>
    </>
  );
}
