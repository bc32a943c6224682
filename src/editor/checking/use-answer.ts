import { useEffect, useState } from "react";
import { useAnalysis } from "../stores/analysis.ts";

/** Asks the worker something about the file, again after each check. Undefined until the first answer. */
export function useAnswer<Answer>(ask: () => Promise<Answer>): Answer | undefined {
  const checked = useAnalysis((analysis) => analysis.checked);
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let isWanted = checked !== null;
    void ask().then((latest) => isWanted && setAnswer(latest));
    return () => {
      isWanted = false;
    };
  }, [checked, ask]);
  return checked ? answer : undefined;
}
