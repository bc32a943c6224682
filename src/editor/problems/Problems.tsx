import "./problems.css";
import { CircleCheck } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { type Diagnostic, isError } from "../../runtime/diagnostics.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { Empty } from "../ui/Empty.tsx";
import { ToneIcon } from "../ui/ToneIcon.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { FixButtons } from "./FixButtons.tsx";
import { errorsFirst, revealProblem } from "./reveal.ts";

export function Problems(): ReactElement {
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const isChecked = useAnalysis((analysis) => analysis.checked !== null);
  const isRunning = useAnalysis((analysis) => analysis.lastGood !== null);
  const problems = useMemo(() => errorsFirst(diagnostics), [diagnostics]);
  if (problems.length === 0)
    return isChecked ? <Empty icon={CircleCheck}>No problems.</Empty> : <Empty>Checking…</Empty>;
  return (
    <div className="problems">
      {problems.some(isError) && (
        <p className="soft problems-lead">
          {isRunning
            ? "The preview is running the last version that had no errors."
            : "The preview starts once the errors are fixed."}
        </p>
      )}
      <VirtualList
        label="Problems"
        items={problems}
        rowHeight={52}
        render={(problem) => <ProblemRow problem={problem} />}
      />
    </div>
  );
}

function ProblemRow({ problem }: { problem: Diagnostic }): ReactElement {
  const { severity, message, fix = "", graph, node, row, field, path } = problem;
  const place = [graph, node, row ?? field, path].filter((part) => part !== undefined).join(" › ");
  return (
    <div className="problem">
      <button type="button" className="list-row" title={`${message} ${fix}`} onClick={() => revealProblem(problem)}>
        <ToneIcon tone={severity} />
        <span className="grow clip">
          {message} <span className="soft">{fix}</span>
        </span>
      </button>
      <div className="hstack problem-foot">
        <span className="grow soft clip">{place}</span>
        <FixButtons problem={problem} />
      </div>
    </div>
  );
}

export function ProblemCount(): ReactElement | null {
  const count = useAnalysis(({ diagnostics }) => diagnostics.length);
  const failed = useAnalysis(({ diagnostics }) => diagnostics.some(isError));
  if (count === 0) return null;
  return (
    <>
      <ToneIcon tone={failed ? "error" : "warning"} />
      {count}
    </>
  );
}
