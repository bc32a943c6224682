import { showValue } from "../../definition/view.ts";
import { eventTable } from "../../runtime/effects/event-table.ts";
import { nodePath, type Program, type Tables } from "../../runtime/engine/program.ts";
import { MICROS } from "../../runtime/values/time.ts";

export interface ListingRow {
  readonly texts: readonly string[];
  /** The node that it came from, if it came from one. */
  readonly graph?: string;
  readonly node?: string;
}

export interface Listing {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly ListingRow[];
  readonly none: string;
}

function rowFor(tables: Tables, node: number, ...texts: string[]): ListingRow {
  return {
    texts: [nodePath(tables, node), ...texts],
    graph: tables.scopes[tables.nodeScopes[node]!]!.graph,
    node: tables.nodeIds[node],
  };
}

export function listingsOf(program: Program): Listing[] {
  const sides = [program.server.tables, program.client.tables];
  return [
    {
      title: "Conditional events",
      columns: ["Node", "Condition", "Period", "Repeats"],
      none: "Start, After, Every and When become conditional events.",
      rows: sides.flatMap((tables) =>
        tables.conditionals.map(({ node, text, periodMicros, repeat }) =>
          rowFor(tables, node, text, showValue(periodMicros / MICROS, "s"), repeat ? "yes" : "no"),
        ),
      ),
    },
    {
      title: "Callbacks",
      columns: ["Node", "Event", "Condition", "Priority"],
      none: "Each On Event becomes a callback.",
      rows: sides.flatMap((tables) =>
        tables.callbacks.map(({ node, event, tag, text, priority }) =>
          rowFor(tables, node, tables.events[event]!.name + (tag && ` for ${tag}`), text, String(priority)),
        ),
      ),
    },
    {
      title: "Playback events",
      columns: ["Index and name", "Kept on the client", "Sent", "Kind"],
      none: "Sounds, particles and other effects become precached playback events.",
      rows: eventTable(program).map(({ name, effect, fields, sent }, i) => {
        const kept = effect
          ? Object.entries(fields).filter(
              ([field, value]) => value !== null && !sent.some(([other]) => other === field),
            )
          : [];
        const keptText = kept.map(([field, value]) => `${field}: ${showValue(value)}`).join(", ");
        return {
          texts: [`${i + 1} ${name}`, keptText, sent.map(([field]) => field).join(", "), effect ? "effect" : "script"],
        };
      }),
    },
  ];
}
