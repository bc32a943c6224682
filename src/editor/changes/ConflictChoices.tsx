import type { ReactElement } from "react";
import { CHOICES } from "../../document/conflicts.ts";
import type { Conflict } from "../../document/schema.ts";
import "./changes.css";
import { settle } from "./conflicts.ts";

const TITLES = { mine: "Keep mine", theirs: "Keep theirs", both: "Keep both" };

/** What each side did, as a button that settles the conflict that way. */
export function ConflictChoices({ conflict }: { conflict: Conflict }): ReactElement {
  return (
    <div className="conflict-choices">
      {CHOICES.map((choice) => {
        const side = conflict[choice];
        return (
          side && (
            <button
              key={choice}
              type="button"
              className={`conflict-choice is-${choice}`}
              disabled={!side.edits}
              // The second click of a double-click would land on the next conflict.
              onClick={({ detail }) => detail < 2 && settle([conflict], choice)}
            >
              <strong>{TITLES[choice]}</strong>
              {side.changes.map((change, i) => (
                <span key={i}> {change}</span>
              ))}
            </button>
          )
        );
      })}
    </div>
  );
}
