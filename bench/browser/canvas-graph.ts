import type { CuewireDocument, NodeDocument, WireDocument } from "../../src/document/schema.ts";

const CHAIN = ["on", "branch", "delay", "set", "log"] as const;

/**
 * Five-node triggers in a grid of about 16:9, with six wires each. Every thirtieth has a wire to a distant trigger too.
 * With `ticking`, each starts itself twice a second, so that the preview has plenty to show.
 */
export function gridOfTriggers(count: number, ticking = false): CuewireDocument {
  const triggers = count / CHAIN.length;
  const across = Math.max(2, Math.round(Math.sqrt(triggers / 5)));
  const nodes: NodeDocument[] = [];
  const wires: WireDocument[] = [];
  for (let t = 0; t < triggers; t++) {
    const fields = {
      on: ticking ? { seconds: 0.5 } : { event: "noise" },
      branch: { if: true },
      delay: { seconds: 0.2 },
      set: { variable: "total", value: { expr: "total + 1" } },
      log: { text: "Alarm" },
    };
    for (const [i, type] of CHAIN.entries()) {
      const at: [number, number] = [320 * ((t % across) * CHAIN.length + i), 180 * Math.floor(t / across)];
      nodes.push({
        id: `${type}${t}`,
        type: ticking && i === 0 ? "every" : type,
        at,
        fields: fields[type] as NodeDocument["fields"],
      });
    }
    const wire = (from: string, to: string): number =>
      wires.push([from.replace(".", `${t}.`), to.replace(".", `${t}.`)]);
    wire("on.out", "branch.in");
    wire("branch.true", "delay.in");
    wire("branch.false", "delay.cancel");
    wire("delay.out", "set.in");
    wire("set.out", "log.in");
    if (!ticking) wire("on.loudness", "branch.if");
    if (t % 30 === 0) wires.push([`delay${t}.cancelled`, `log${(t * 7 + 11) % triggers}.in`]);
  }
  return {
    cuewire: 2,
    variables: [{ name: "total", type: "int" }],
    events: [{ name: "noise", args: { loudness: "float" } }],
    graphs: [{ name: "main", nodes, wires }],
  };
}
