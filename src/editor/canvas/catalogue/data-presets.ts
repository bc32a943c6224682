/** Presets that work on one of the file's variables or tables, and so cannot be written down with their nodes. */
import type { Preset } from "../../../definition/node.ts";
import type { Declarations } from "../../../document/declarations.ts";
import { newUid } from "../../../document/identity.ts";
import type { CuewireDocument, TableDocument } from "../../../document/schema.ts";
import { FreshNames } from "../../../refactor/edits/scope.ts";
import { isNumeric, itemType, type ValueType } from "../../../runtime/values/types.ts";
import { declare } from "../../editing/declare.ts";
import { expressionFor } from "../../editing/literals.ts";

export interface DataPreset extends Preset {
  readonly type: string;
  /** It has the name of what it works on in its title. */
  readonly isNamed: boolean;
  readonly declare?: (draft: CuewireDocument) => void;
}

interface Job<Subject> extends Omit<Preset, "fields"> {
  readonly type: string;
  /** The start of its title when that ends in a name. */
  readonly verb: string;
  fields(subject: Subject): Preset["fields"];
}

/** Each job for the first subject, or for a `fresh` one that it declares, and then by name for every subject. */
function presetsFor<Subject extends { name: string }>(
  jobs: readonly Job<Subject>[],
  subjects: readonly Subject[],
  fresh: Subject,
  declareFresh: DataPreset["declare"],
): DataPreset[] {
  return jobs.flatMap((job) => [
    {
      ...job,
      fields: job.fields(subjects[0] ?? fresh),
      isNamed: false,
      declare: subjects[0] ? undefined : declareFresh,
    },
    ...subjects.map((subject) => ({
      ...job,
      title: `${job.verb} ${subject.name}`,
      keywords: [],
      fields: job.fields(subject),
      isNamed: true,
    })),
  ]);
}

/** A variable, and the expression that reads it. */
interface Settable {
  readonly name: string;
  readonly type: ValueType;
  readonly reading: string;
}

function setting({ name, reading }: Settable, rest: string): Preset["fields"] {
  return { variable: name, value: { expr: reading + rest } };
}

const ADD_TO: Job<Settable> = {
  type: "set",
  title: "Add To",
  verb: "Add to",
  help: "Adds an amount to a number. To take some away, make the + a -.",
  keywords: ["plus", "points", "count up", "give", "increment", "increase", "subtract"],
  fields: (variable) => setting(variable, " + 1"),
};

const TABLE_JOBS: readonly Job<TableDocument>[] = [
  {
    type: "forEach",
    title: "For Each Row",
    verb: "For each row of",
    help: "Fires once for each row of a table, as `item`.",
    keywords: ["table", "spreadsheet", "data"],
    fields: ({ name }) => ({ list: { expr: name } }),
  },
  {
    type: "let",
    title: "Roll On Table",
    verb: "Roll on",
    help: "Picks a row at random, as `rolled`. A column called weight, chance or odds makes some rows likelier.",
    keywords: ["random", "loot", "drop", "weighted", "chance"],
    fields({ name, columns = {} }) {
      const weight = Object.keys(columns).find(
        (key) => /^(weight|chance|odds)$/i.test(key) && isNumeric(columns[key]!),
      );
      return { name: "rolled", value: { expr: weight ? `weighted(${name}, row => row.${weight})` : `oneOf(${name})` } };
    },
  },
];

function listJobs({ data }: Declarations): Job<Settable>[] {
  const memberOf = ({ type }: Settable): string => {
    const member = itemType(type)!;
    return member === "entity" ? "who" : expressionFor(data.zeroOf(member), member === "text" ? "any" : member);
  };
  return [
    {
      type: "set",
      title: "Add To List",
      verb: "Add to",
      help: "Puts a value at the end of a list.",
      keywords: ["append", "push", "insert", "inventory", "array"],
      fields: (variable) => setting(variable, ` + [${memberOf(variable)}]`),
    },
    {
      type: "set",
      title: "Remove From List",
      verb: "Remove from",
      help: "Takes a value out of a list, wherever it is in it.",
      keywords: ["delete", "take", "inventory", "array"],
      fields: (variable) => setting(variable, `.filter(each => each != ${memberOf(variable)})`),
    },
  ];
}

export function dataPresets(declarations: Declarations): DataPreset[] {
  const { document, side, data } = declarations;
  const { tables = [] } = document;
  const taken = [...(document.variables ?? []), ...declarations.variables.values(), ...data.all];
  const names = new FreshNames(taken.map(({ name }) => name));
  const variables = [...declarations.variables.values()].flatMap(({ name, type, const: isConstant }) =>
    isConstant ? [] : { name, type, reading: declarations.readingOf(name) },
  );
  const forVariables = (
    jobs: Job<Settable>[],
    suits: (type: ValueType) => unknown,
    fresh: Omit<Settable, "reading">,
  ): DataPreset[] =>
    presetsFor(
      jobs,
      variables.filter(({ type }) => suits(type)),
      { ...fresh, reading: fresh.name },
      (draft) => declare(draft, "variable", fresh.name, { side, type: fresh.type }),
    );
  const loot: TableDocument = { name: names.take("loot"), columns: { weight: "float" } };
  const declareLoot = (draft: CuewireDocument): void => {
    const rows = [
      { id: "common", uid: newUid(), weight: 9 },
      { id: "rare", uid: newUid(), weight: 1 },
    ];
    (draft.tables ??= []).push({ ...loot, uid: newUid(), uids: { weight: newUid() }, rows });
  };
  return [
    ...forVariables([ADD_TO], isNumeric, { name: names.take("score"), type: "int" }),
    ...forVariables(listJobs(declarations), itemType, { name: names.take("items"), type: "text[]" }),
    ...presetsFor(TABLE_JOBS, tables, loot, declareLoot),
  ];
}
