import { defineNode } from "../../definition/node.ts";

export const onChange = defineNode({
  type: "onChange",
  title: "On Change",
  icon: "variable",
  kind: "source",
  help: "Fires at the start, and again whenever a value differs, as to show a score on the screen. It never sees a half-finished chain.",
  keywords: ["watch", "observe", "variable", "bind", "update", "hud", "counter"],
  starter: { fields: { value: 0 } },
  fields: {
    value: { type: "any", mode: "rechecked", help: "What it follows. A list follows several things." },
    quiet: { type: "bool", mode: "literal", default: false, advanced: true, help: "It does not fire at the start." },
  },
  summary: (node) => `on a change in ${node.show("value")}`,
  explain: {
    fired: (node) => `saw a new value of “${node.show("value")}”`,
    waiting: ({ view }) => `fires only when “${view.show("value")}” changes`,
  },
  steps: {
    start(node) {
      if (!node.firstRun) node.hold(null).watch("value", "changed");
    },
    changed(node) {
      const run = node.run!;
      const isFirstCheck = run.data === null;
      run.data = true;
      if (!isFirstCheck || !node.fields.quiet) node.fire("out");
    },
  },
});
