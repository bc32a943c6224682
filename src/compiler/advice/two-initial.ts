import { groupBy } from "../../document/group-by.ts";
import { isOff, placeOf } from "../check/flow.ts";
import type { Flow } from "../check/link.ts";
import type { Reporter } from "../check/reporter.ts";

/** Reports each initial state of a group that has several, since only one of a group can be active. */
export function findTwoInitial({ nodes }: Flow, reporter: Reporter): void {
  const initial = nodes.filter(
    (node) => node.type.role === "state" && node.literals.initial === true && node.literals.group && !isOff(node),
  );
  const groups = groupBy(initial, ({ scope, state, literals }) =>
    JSON.stringify([scope.uid, state?.index, literals.group]),
  );
  for (const states of groups.values())
    for (const state of states.length > 1 ? states : []) {
      const other = states.find((each) => each !== state)!;
      reporter.warn(
        placeOf(state),
        "two-initial",
        `"${other.document.id}" is also an initial state of this group, and only one of them will be entered.`,
        "Leave one of them initial, or give them different groups.",
      );
    }
}
