import type { ReactElement } from "react";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { ToneIcon } from "../ui/ToneIcon.tsx";
import { FixButtons } from "./FixButtons.tsx";

/** A problem in full, beside what it is about. */
export function ProblemNote({ problem }: { problem: Diagnostic }): ReactElement {
  return (
    <div className={`problem-note tone-${problem.severity}`}>
      <ToneIcon tone={problem.severity} />
      <div>
        <p>
          {problem.message} <span className="soft">{problem.fix}</span>
        </p>
        <FixButtons problem={problem} />
      </div>
    </div>
  );
}
