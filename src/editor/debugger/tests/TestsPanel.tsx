import { FlaskConical, RefreshCw } from "lucide-react";
import "./tests.css";
import { type ReactElement, useEffect, useState } from "react";
import { isError } from "../../../document/diagnostics.ts";
import { runTests, saveAsTest, useResults } from "../../session/test-results.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { useDocument } from "../../stores/document.ts";
import { Button } from "../../ui/Button.tsx";
import { Empty } from "../../ui/Empty.tsx";
import { StretchPicker } from "./StretchPicker.tsx";
import { TestRow } from "./TestRow.tsx";

/** The file's scenarios. They run again after each edit for as long as the panel is open. */
export function TestsPanel(): ReactElement {
  const scenarios = useDocument(({ document }) => document.scenarios);
  const good = useAnalysis(({ goodDocument }) => goodDocument);
  const hasErrors = useAnalysis(({ diagnostics }) => diagnostics.some(isError));
  const results = useResults();
  const [reruns, setReruns] = useState(0);
  useEffect(() => {
    if (!good || hasErrors || !scenarios?.length) return useResults.setState(new Map(), true);
    const controller = new AbortController();
    void runTests(good, scenarios, controller.signal);
    return () => controller.abort();
  }, [good, hasErrors, scenarios, reruns]);

  const count = scenarios?.length ?? 0;
  const passed = [...results.values()].filter(({ state }) => state === "passed").length;
  const summary = hasErrors
    ? "Tests cannot run while the file has errors."
    : results.size < count
      ? "Running…"
      : `${passed} passed, ${count - passed} failed`;
  return (
    <div className="tests">
      <div className="hstack tests-bar">
        <Button icon={FlaskConical} disabled={!good} onClick={saveAsTest}>
          Save as test
        </Button>
        <StretchPicker />
        {count > 0 && (
          <Button variant="quiet" icon={RefreshCw} onClick={() => setReruns(reruns + 1)}>
            Run tests
          </Button>
        )}
        <p role="status" className="soft grow clip">
          {count > 0 && summary}
        </p>
      </div>
      {count === 0 ? (
        <Empty>
          Play until the graph has done what it should, then save it as a test. The file keeps it, and cuewire test
          checks it.
        </Empty>
      ) : (
        <ul aria-label="Tests">
          {scenarios!.map((scenario, index) => (
            <TestRow key={index} scenario={scenario} index={index} />
          ))}
        </ul>
      )}
    </div>
  );
}
