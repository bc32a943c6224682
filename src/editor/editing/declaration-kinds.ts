import {
  CircleHelp,
  Gamepad2,
  ListChecks,
  type LucideIcon,
  Mail,
  Map as MapIcon,
  SquareDashed,
  Table,
  Users,
  Variable,
  Workflow,
  Zap,
} from "lucide-react";
import { type DeclarationKind, listedIn } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { edit, useDocument } from "../stores/document.ts";
import { inspect } from "../stores/inspected.ts";
import { type Declarable, declare } from "./declare.ts";

interface Kind {
  readonly title: string;
  readonly plural: string;
  readonly help: string;
  readonly icon: LucideIcon;
  readonly colour: string;
}

function kind(title: string, plural: string, icon: LucideIcon, like: string, help: string): Kind {
  return { title, plural, icon, colour: `var(--kind-${like})`, help };
}

export const KINDS: Record<DeclarationKind, Kind> = {
  graph: kind("Graph", "Graphs", Workflow, "structure", "Select a node to edit it."),
  variable: kind(
    "Variable",
    "Variables",
    Variable,
    "state",
    "A value that every graph on its side can read and write.",
  ),
  event: kind("Event", "Events", Zap, "source", "Raised by the game or by Send Event, and handled by On Event."),
  action: kind("Action", "Actions", Gamepad2, "effect", "Something that the game does when Do Action asks."),
  query: kind(
    "Query",
    "Queries",
    CircleHelp,
    "condition",
    "A function that the game answers, for expressions to call.",
  ),
  message: kind("Message", "Messages", Mail, "waiting", "A UserMessage of your own, from the server to clients."),
  zone: kind("Zone", "Zones", SquareDashed, "entity", "A place in the scene: a box, a sphere or a prism."),
  enum: kind("Enum", "Enums", ListChecks, "condition", "A type with a fixed set of values, such as moods or teams."),
  table: kind("Table", "Tables", Table, "waiting", "Rows that never change, such as waves, loot or lines to say."),
  level: kind("Level", "Levels", MapIcon, "structure", "A part of the game with its own scene, variables and graphs."),
};

export const BEHAVIOUR = kind(
  "Behaviour",
  "Behaviours",
  Users,
  "entity",
  "It runs once for each entity with its tag, which is `self`. Each copy has its own states and waits.",
);

/** Declares something under a free name, and opens it in the inspector to be named. `level` is an index. */
export function addDeclaration(what: Declarable, side?: Side, level?: number | null): void {
  const kind = what === "subgraph" ? "graph" : what;
  const { document } = useDocument.getState();
  const home = document.levels?.[level ?? -1];
  // Another level can use the same name.
  const rivals = listedIn(document, kind).filter((each) => !home || (each.level ?? home) === home);
  // "enum" is a keyword.
  const name = new FreshNames(rivals.map(({ item }) => item.name)).take(what === "enum" ? "Choice" : what);
  edit(`Add ${what}`, (draft) => declare(draft, what, name, { side, level: draft.levels?.[level ?? -1] }));
  const index = listedIn(useDocument.getState().document, kind).findIndex(
    (each) => each.item.name === name && each.level?.name === home?.name,
  );
  inspect({ kind, index, fresh: true });
}

/** Whether anything in the file runs on a client or is sent by one. Until then, the editor does not speak of sides. */
export function usesNetwork({ graphs, variables, events, actions, queries, messages }: CuewireDocument): boolean {
  return (
    [graphs, variables, events, actions, queries].some((list) => list?.some(({ side }) => side === "client")) ||
    events?.some(({ open }) => open) === true ||
    Boolean(messages?.length)
  );
}
