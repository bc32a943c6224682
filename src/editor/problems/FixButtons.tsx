import { Wrench } from "lucide-react";
import type { ReactElement } from "react";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { graphNamed, parsePath } from "../../document/name-ids.ts";
import { fromBehind } from "../../project/places.ts";
import { levelIndexOf } from "../editing/problem-places.ts";
import { goToNode } from "../editing/reveal.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { useView } from "../stores/view.ts";
import { Button } from "../ui/Button.tsx";
import { type Fix, fixesFor } from "./fixes.ts";

function applyFix(fix: Fix): void {
  let added: ReturnType<Fix["apply"]> | undefined;
  edit(fix.title, (draft) => void (added = fix.apply(draft)));
  if (added) goToNode(graphNamed(useDocument.getState().document, added.graph), added.node);
}

/** They are disabled during a check, because a problem's offsets refer to the version that was checked. */
export function FixButtons({ problem }: { problem: Diagnostic }): ReactElement {
  const { checked, checking, checkingRest, library } = useAnalysis();
  const isElsewhere = useView(({ level }) => (levelIndexOf(problem) ?? level) !== level);
  // A level file is never written.
  const isOurs = useDocument(
    ({ document }) => fromBehind(document, problem.subject?.at?.path ?? parsePath(problem.path ?? "")) === undefined,
  );
  return (
    <>
      {checked &&
        isOurs &&
        fixesFor(problem, checked, library).map((fix) => (
          <Button
            key={fix.title}
            className="fix"
            icon={Wrench}
            disabled={checking || (checkingRest && isElsewhere)}
            onClick={() => applyFix(fix)}
          >
            <span className="clip">{fix.title}</span>
          </Button>
        ))}
    </>
  );
}
