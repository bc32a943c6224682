import { MapIcon, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import {
  type Declaration,
  type DeclarationKind,
  declarationsIn,
  graphsOf,
  listedIn,
  listHolding,
  nameIds,
  type Path,
  valueAt,
} from "../../document/name-ids.ts";
import type { HostValue } from "../../runtime/values/types.ts";
import { BEHAVIOUR, KINDS, usesNetwork } from "../editing/declaration-kinds.ts";
import { ownerKindOf } from "../editing/declare.ts";
import { declarationOf } from "../editing/problem-places.ts";
import { showOnMap } from "../editing/reveal.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { Property, setOrDelete, TextProperty } from "../fields/Property.tsx";
import { useDataTypes } from "../fields/use-data-types.ts";
import { ProblemNote } from "../problems/ProblemNote.tsx";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { type InspectedDeclaration, useInspected } from "../stores/inspected.ts";
import { chooseLayout } from "../stores/layout.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { useResolved } from "../stores/resolved.ts";
import { showLevel } from "../stores/view.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { ActionEndings, ActionStandIn, QueryStandIn } from "./ActionSections.tsx";
import { Arguments } from "./Arguments.tsx";
import { EnumValues, TableColumns } from "./DataSections.tsx";
import { type AnyDeclaration, settingsOf } from "./declaration-settings.ts";
import { EventKeys } from "./EventKeys.tsx";
import { GraphVariables, ownedHelp } from "./GraphVariables.tsx";
import { PartProperty } from "./PartProperty.tsx";
import { SayWhose } from "./SayWhose.tsx";
import { Header } from "./Section.tsx";
import { SourceSection } from "./SourceSection.tsx";
import { Usages } from "./Usages.tsx";

/** A table can have one in every row. */
const PROBLEMS_SHOWN = 5;

/** It works whatever has been edited since, and the offer ends once the thing is back or another file is open. */
function offerToPutBack(kind: DeclarationKind, [list, at]: [Path, number], deleted: Declaration): void {
  const putBack = (): void =>
    edit(
      `Put back ${deleted.name}`,
      (draft) => void (valueAt(draft, list) as Declaration[] | undefined)?.splice(at, 0, deleted),
    );
  const text = `Deleted the ${kind} "${deleted.name}".`;
  notify(text, { actions: [{ label: "Put it back", run: putBack }] });
  const stop = useDocument.subscribe(({ document, opening }, before) => {
    const now = valueAt(document, list) as Declaration[] | undefined;
    const isBack = now?.some(({ name, side }) => name === deleted.name && side === deleted.side);
    if (opening === before.opening && isBack === false) return;
    stop();
    dismiss(text);
  });
}

export function DeclarationInspector(inspected: InspectedDeclaration): ReactElement | null {
  const { kind, index, fresh } = inspected;
  const declaration = useDocument(({ document }) => declarationsIn(document, kind)[index]) as
    | AnyDeclaration
    | undefined;
  const owner = useDocument(({ document }) => listedIn(document, kind)[index]?.graph);
  const level = useDocument(({ document }) => listedIn(document, kind)[index]?.level);
  const isOnlyGraph = useDocument(({ document }) => kind === "graph" && graphsOf(document).length === 1);
  // The zones of earlier levels' files come between.
  const checkedIndex = useResolved((document) =>
    kind === "zone" ? listedIn(document, kind).findIndex(({ item }) => item === declaration) : index,
  );
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const hasSides = useDocument(({ document }) => usesNetwork(document));
  const data = useDataTypes();
  if (!declaration) return null;
  const {
    icon: Icon,
    colour,
    title,
    help,
  } = kind === "graph" && ownerKindOf(declaration) === "behaviour" ? BEHAVIOUR : KINDS[kind];
  const id = nameIds.declaration(kind, checkedIndex);
  const change = (label: string, write: (draft: AnyDeclaration) => void, gesture?: string): void =>
    edit(label, (draft) => write(declarationsIn(draft, kind)[index] as AnyDeclaration), gesture);
  const remove = (): void => {
    useInspected.setState({ inspected: null });
    const [list, at] = listHolding(useDocument.getState().document, kind, index);
    edit(`Delete ${kind}`, (draft) => void (valueAt(draft, list) as Declaration[]).splice(at, 1));
    offerToPutBack(kind, [list, at], declaration);
  };
  const shapeOnMap = (): void => {
    chooseLayout("Play");
    const { document } = useDocument.getState();
    showLevel(level ? document.levels!.indexOf(level) : null);
    showOnMap({ kind: "zones", index: listHolding(document, kind, index)[1] });
  };
  const problems = diagnostics.filter((problem) => {
    const place = declarationOf(problem);
    return place?.kind === kind && place.index === index;
  });
  return (
    <>
      <Header
        icon={<Icon size={16} color={colour} aria-hidden />}
        title={title}
        help={
          owner
            ? ownedHelp(owner)
            : level
              ? `It belongs to the level ${level.name}, and ${kind === "graph" ? "runs" : "exists"} only while that is loaded.`
              : help
        }
      >
        {!isOnlyGraph && <IconButton icon={Trash2} label={`Delete ${kind}`} onClick={remove} />}
      </Header>
      <Property label="name">
        <NameInput id={id} name={declaration.name} label={`${title} name`} takesFocus={fresh} />
      </Property>
      {settingsOf(kind, { item: declaration, graph: owner }, data)
        .filter(({ label }) => (hasSides && !level) || label !== "side")
        .map((each) => (
          <Property key={each.label} label={each.label} help={each.help}>
            <FieldEditor
              spec={each.spec}
              label={each.label}
              value={each.value as HostValue}
              onChange={(value, gesture) => change(`Set ${each.label}`, (draft) => each.write(draft, value), gesture)}
            />
          </Property>
        ))}
      {kind === "variable" && <SayWhose name={declaration.name} />}
      {kind === "zone" ? (
        <Button icon={MapIcon} onClick={shapeOnMap}>
          Shape it on the map
        </Button>
      ) : (
        <TextProperty
          label="Help"
          value={declaration.help}
          placeholder="What it is for"
          onChange={(text, gesture) => change("Edit help", (draft) => setOrDelete(draft, "help", text), gesture)}
        />
      )}
      <PartProperty kind={kind} index={index} />
      {kind === "level" && <SourceSection taker={{ level: index }} />}
      {problems.slice(0, PROBLEMS_SHOWN).map((problem, i) => (
        <ProblemNote key={i} problem={problem} />
      ))}
      {kind === "enum" && <EnumValues index={index} />}
      {kind === "table" && <TableColumns index={index} />}
      {["event", "action", "query", "message"].includes(kind) && (
        <Arguments owner={id} declaration={declaration} hasBits={kind === "message"} change={change} />
      )}
      {kind === "graph" && <GraphVariables index={index} />}
      {kind === "action" && <ActionEndings index={index} />}
      {kind === "action" && <ActionStandIn index={index} />}
      {kind === "query" && <QueryStandIn index={index} />}
      {kind === "event" && <EventKeys event={declaration.name} />}
      {(kind !== "graph" || declaration.subgraph === true) && <Usages title="Uses" target={id} />}
    </>
  );
}
