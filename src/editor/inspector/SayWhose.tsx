import { Wrench } from "lucide-react";
import type { ReactElement } from "react";
import { applyRenaming } from "../../refactor/names/rename.ts";
import { lacksWhose } from "../../refactor/names/say-whose.ts";
import { findWhoseToSay } from "../checking/pipeline.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { notify } from "../stores/notices.ts";
import { Button } from "../ui/Button.tsx";
import { ToneIcon } from "../ui/ToneIcon.tsx";

/** Offers to mend the expressions that broke when a variable became one for each entity. */
export function SayWhose({ name }: { name: string }): ReactElement | null {
  const count = useAnalysis(({ diagnostics }) => diagnostics.filter((problem) => lacksWhose(problem, name)).length);
  if (count === 0) return null;
  const title = `Change ${count === 1 ? "it" : "them all"} to who.${name}`;
  const mend = async (): Promise<void> => {
    const { opening } = useDocument.getState();
    const plan = await findWhoseToSay(name);
    if (typeof plan === "string") notify(plan, { tone: "error" });
    else if (useDocument.getState().opening === opening) edit(title, (draft) => applyRenaming(draft, plan));
  };
  return (
    <div className="problem-note tone-error" ref={scrollIntoView}>
      <ToneIcon tone="error" />
      <div>
        <p>{count === 1 ? "An expression does" : `${count} expressions do`} not say whose it is.</p>
        <Button className="fix" icon={Wrench} onClick={() => void mend()}>
          <span className="clip">{title}</span>
        </Button>
      </div>
    </div>
  );
}

function scrollIntoView(note: HTMLElement | null): void {
  note?.scrollIntoView({ block: "nearest" });
}
