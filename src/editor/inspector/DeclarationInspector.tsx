import { MapIcon, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import type { FieldSpec } from "../../definition/ports.ts";
import type { DataTypes } from "../../document/data-types.ts";
import {
  type Declaration,
  DECLARATION_PATHS,
  type DeclarationKind,
  declarationsIn,
  listHolding,
  nameIds,
  type Path,
  valueAt,
} from "../../document/name-ids.ts";
import { type HostValue, holdsEntities, type ValueType, zeroOf } from "../../runtime/values/types.ts";
import { KINDS, usesNetwork } from "../editing/declaration-kinds.ts";
import { declarationOf, showOnMap } from "../editing/reveal.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { Property, setOrDelete, setting, TextProperty, TYPE_SETTING } from "../fields/Property.tsx";
import { useDataTypes } from "../fields/use-data-types.ts";
import { ProblemNote } from "../problems/ProblemNote.tsx";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { type InspectedDeclaration, useInspected } from "../stores/inspected.ts";
import { chooseLayout } from "../stores/layout.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Arguments } from "./Arguments.tsx";
import { EnumValues, TableColumns } from "./DataSections.tsx";
import { EventKeys } from "./EventKeys.tsx";
import { SayWhose } from "./SayWhose.tsx";
import { Header } from "./Section.tsx";
import { Usages } from "./Usages.tsx";

/** A table can have one in every row. */
const PROBLEMS_SHOWN = 5;

type AnyDeclaration = Declaration & Record<string, unknown>;

interface Setting {
  readonly label: string;
  readonly help: string;
  readonly spec: FieldSpec;
  readonly value: unknown;
  write(draft: AnyDeclaration, value: unknown): void;
}

function settingsOf({ kind }: InspectedDeclaration, declaration: AnyDeclaration, data: DataTypes): Setting[] {
  const plain = (key: string, spec: FieldSpec, help: string, absent?: unknown): Setting => ({
    label: key,
    help,
    spec,
    value: declaration[key] ?? absent,
    write: (draft, value) =>
      setOrDelete(draft, key, JSON.stringify(value) === JSON.stringify(absent) ? undefined : value),
  });
  const side = plain(
    "side",
    setting("text", ["server", "client"]),
    "The server runs the game. Each player's client runs its own copy.",
    "server",
  );
  switch (kind) {
    case "graph":
      return [side, plain("subgraph", setting("bool"), "It runs only where a Subgraph node uses it.", false)];
    case "variable": {
      const type = declaration.type as ValueType;
      const retype = (draft: AnyDeclaration, next: unknown): void => {
        draft.type = next;
        if (data.read(next as ValueType, draft.value) === undefined) delete draft.value;
      };
      const per = (draft: AnyDeclaration, isEach: unknown): void =>
        setOrDelete(draft, "per", isEach ? "entity" : undefined);
      return [
        { ...plain("type", TYPE_SETTING, "What it holds."), write: retype },
        ...(holdsEntities(type)
          ? []
          : [
              {
                ...plain("value", setting(type), "What it holds at the start.", zeroOf(type)),
                // The first value of an enum is written down when it is chosen, so that another order keeps it.
                value: declaration.value ?? data.zeroOf(type),
              },
            ]),
        {
          ...plain("const", setting("bool"), "Nothing can set it, and saved games leave it out.", false),
          label: "constant",
        },
        {
          label: "per entity",
          help: "Each entity has its own, read as `who.name`.",
          spec: setting("bool"),
          value: declaration.per !== undefined,
          write: per,
        },
        side,
      ];
    }
    case "enum":
    case "table":
      return [];
    case "event":
      return [
        side,
        ...(declaration.side === "client"
          ? []
          : [plain("open", setting("bool"), "A player's client may raise it.", false)]),
      ];
    case "action":
      return [side];
    case "query":
      return [plain("returns", TYPE_SETTING, "The type of its answer."), side];
    case "level":
      return [plain("remember", setting("bool"), "It comes back as it was left, instead of starting afresh.", false)];
    case "message":
    case "zone":
      return [];
  }
}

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
    const isBack = declarationsIn(document, kind).some(
      ({ name, side }) => name === deleted.name && side === deleted.side,
    );
    const hasList = valueAt(document, DECLARATION_PATHS[kind]) !== undefined;
    if (opening === before.opening && hasList && !isBack) return;
    stop();
    dismiss(text);
  });
}

export function DeclarationInspector(inspected: InspectedDeclaration): ReactElement | null {
  const { kind, index, fresh } = inspected;
  const declaration = useDocument(({ document }) => declarationsIn(document, kind)[index]) as
    | AnyDeclaration
    | undefined;
  const isOnlyGraph = useDocument(({ document }) => kind === "graph" && document.graphs.length === 1);
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const hasSides = useDocument(({ document }) => usesNetwork(document));
  const data = useDataTypes();
  if (!declaration) return null;
  const { icon: Icon, colour, title, help } = KINDS[kind];
  const id = nameIds.declaration(kind, index);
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
    showOnMap({ kind: "zones", index });
  };
  const problems = diagnostics.filter((problem) => {
    const place = declarationOf(problem);
    return place?.kind === kind && place.index === index;
  });
  return (
    <>
      <Header icon={<Icon size={16} color={colour} aria-hidden />} title={title} help={help}>
        {!isOnlyGraph && <IconButton icon={Trash2} label={`Delete ${kind}`} onClick={remove} />}
      </Header>
      <Property label="name">
        <NameInput id={id} name={declaration.name} label={`${title} name`} takesFocus={fresh} />
      </Property>
      {settingsOf(inspected, declaration, data)
        .filter(({ label }) => hasSides || label !== "side")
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
      {problems.slice(0, PROBLEMS_SHOWN).map((problem, i) => (
        <ProblemNote key={i} problem={problem} />
      ))}
      {kind === "enum" && <EnumValues index={index} />}
      {kind === "table" && <TableColumns index={index} />}
      {["event", "action", "query", "message"].includes(kind) && (
        <Arguments owner={id} declaration={declaration} hasBits={kind === "message"} change={change} />
      )}
      {kind === "event" && <EventKeys event={declaration.name} />}
      {(kind !== "graph" || declaration.subgraph === true) && <Usages title="Uses" target={id} />}
    </>
  );
}
