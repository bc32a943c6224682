import { CircleCheck } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useRef } from "react";
import { type Diagnostic, isError } from "../../document/diagnostics.ts";
import { declarationsIn } from "../../document/name-ids.ts";
import "./problems.css";
import type { CuewireDocument } from "../../document/schema.ts";
import { declarationOf, errorsFirst, fileOfProblem, levelIndexOf, sceneItemOf } from "../editing/problem-places.ts";
import { revealProblem, useCurrentProblem } from "../editing/reveal.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { sceneOf, useResolved } from "../stores/resolved.ts";
import { Empty } from "../ui/Empty.tsx";
import { ToneIcon } from "../ui/ToneIcon.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { FixButtons } from "./FixButtons.tsx";

export function Problems(): ReactElement {
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const isChecked = useAnalysis((analysis) => analysis.checked !== null);
  const checkingRest = useAnalysis((analysis) => analysis.checkingRest);
  const isRunning = useAnalysis((analysis) => analysis.lastGood !== null);
  const current = useCurrentProblem(({ problem }) => problem);
  const problems = useMemo(() => errorsFirst(diagnostics), [diagnostics]);
  if (problems.length === 0)
    return isChecked && !checkingRest ? (
      <Empty icon={CircleCheck}>No problems.</Empty>
    ) : (
      <Empty>{isChecked ? "None in this level. Checking the others…" : "Checking…"}</Empty>
    );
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
        rowHeight={66}
        current={problems.indexOf(current!)}
        render={(problem) => <ProblemRow problem={problem} />}
      />
    </div>
  );
}

/** Such as "cellar › main › door › seconds", or "variable gold › type". */
function placeText(problem: Diagnostic, document: CuewireDocument): string {
  const { graph, node, row, field, path } = problem;
  const level = levelIndexOf(problem);
  const [found, item] = [declarationOf(problem), sceneItemOf(problem)];
  const { props, zones } = sceneOf(document, level) ?? {};
  const prop = item?.kind === "props" && props?.[item.index]?.id;
  const zone = item?.kind === "zones" && zones?.[item.index]?.name;
  const name =
    found && found.kind !== "level" && declarationsIn(useDocument.getState().document, found.kind)[found.index]?.name;
  const owner = prop ? `prop ${prop}` : zone ? `zone ${zone}` : name && `${found.kind} ${name}`;
  const inLevel = path?.replace(/^levels\[\d+\]\.?/, "");
  const inside = (owner ? inLevel?.replace(/^.*?\]/, () => owner) : inLevel)?.replace(/\./g, " › ");
  return [document.levels?.[level ?? -1]?.name, graph, node, row ?? field, inside].filter(Boolean).join(" › ");
}

function ProblemRow({ problem }: { problem: Diagnostic }): ReactElement {
  const { severity, message, fix = "" } = problem;
  const place = useResolved((document) => placeText(problem, document));
  const file = useDocument(() => fileOfProblem(problem));
  const element = useRef<HTMLDivElement>(null);
  const isCurrent = useCurrentProblem((current) => current.problem === problem);
  const focusing = useCurrentProblem((current) => isCurrent && current.focusing);
  useEffect(() => {
    if (!focusing) return;
    const row = element.current!;
    (row.querySelector<HTMLElement>(".fix:enabled") ?? row.querySelector("button")!).focus({ preventScroll: true });
    useCurrentProblem.setState({ focusing: false });
  }, [focusing]);
  return (
    <div ref={element} className="problem">
      <button
        type="button"
        className="list-row"
        aria-current={isCurrent}
        title={`${message} ${fix}`}
        onClick={() => revealProblem(problem)}
      >
        <ToneIcon tone={severity} />
        <span className="grow problem-text">
          {message} <span className="soft">{fix}</span>
        </span>
      </button>
      <div className="hstack problem-foot">
        <span className="grow soft clip" title={file}>
          <span>{place}</span>
          {file !== undefined && (
            <span className="code problem-file">
              {file}
              {problem.line !== undefined && `:${problem.line}`}
            </span>
          )}
        </span>
        <FixButtons problem={problem} />
      </div>
    </div>
  );
}

/** The errors, or the warnings if there are none, or a tick. */
export function ProblemCount(): ReactElement | null {
  const errors = useAnalysis(({ diagnostics }) => diagnostics.filter(isError).length);
  const count = useAnalysis(({ diagnostics }) => errors || diagnostics.length);
  const isChecked = useAnalysis(({ checked, checkingRest }) => checked !== null && !checkingRest);
  if (count === 0) return isChecked ? <ToneIcon tone="success" /> : null;
  return (
    <>
      <ToneIcon tone={errors > 0 ? "error" : "warning"} />
      {count}
    </>
  );
}
