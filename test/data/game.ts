import { file, graph, play, say } from "../runtime/graphs.ts";

export const DATA = {
  enums: [{ name: "Mood", values: ["calm", "wary", "all out"] }],
  tables: [
    {
      name: "waves",
      columns: { mood: "Mood", count: "int", gap: "float", then: "waves[]" },
      rows: [
        { id: "bats", mood: "wary", count: 3, gap: 0.5, then: ["ogre", "bats"] },
        { id: "ogre", mood: "calm", count: 1, gap: 2 },
        { id: "rats", mood: "wary", count: 3 },
      ],
    },
  ],
};

export const VARIABLES = {
  mood: { type: "Mood", value: "wary" },
  wave: { type: "waves" },
  queue: { type: "waves[]", value: ["rats", "bats"] },
  temper: { type: "Mood", per: "entity" },
  word: "ogre",
};

/** A file with the data and the variables above. */
export const game = ({ variables, ...rest }, ...graphs) =>
  structuredClone(file({ ...DATA, variables: { ...VARIABLES, ...variables }, ...rest }, ...graphs));

export const showing = (expr, more = {}) => game(more, graph({ s: ["start"], l: say(`\${${expr}}`) }, "s > l"));

/** What an expression comes to, as text. */
export const valueOf = (expr, more?) => play(showing(expr, more), 0.1)[0].slice(2);
