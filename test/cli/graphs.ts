/** A graph whose nodes are wired one after another. */
export function chain(nodes: { id: string; type: string; [key: string]: unknown }[], rest: object = {}) {
  const wires = nodes.slice(1).map(({ id }, i) => [`${nodes[i].id}.out`, `${id}.in`]);
  return { cuewire: 2, ...rest, graphs: [{ name: "main", nodes, wires }] };
}

export function counter(rest: object = {}, seconds = 1) {
  return chain(
    [
      { id: "pulse", type: "every", fields: { seconds } },
      { id: "count", type: "set", fields: { variable: "n", value: { expr: "n + 1" } } },
      { id: "say", type: "log", fields: { text: { expr: "n" } } },
    ],
    { variables: [{ name: "n", type: "int" }], ...rest },
  );
}

/** A module with one custom node. It needs no import, because defineNode only adds types. */
export const SHOUT_NODE = `export default [{
  type: "shout", title: "Shout", kind: "effect", help: "Logs in capitals.",
  fields: { text: { type: "text", default: "", help: "The line." } },
  summary: () => "shout",
  on: { in(node, { text }) { node.output("log", { text: text.toUpperCase() }); node.fire("out"); } },
}];`;

export const SHOUTING = chain(
  [
    { id: "begin", type: "start" },
    { id: "hey", type: "shout", fields: { text: "hey" } },
  ],
  { scenarios: [{ name: "loud", until: 1, expect: [{ kind: "log", text: "HEY" }] }] },
);
