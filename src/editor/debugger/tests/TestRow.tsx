import { CircleCheck, CircleDashed, CircleX, Crosshair, Play, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { outputText } from "../../../debug/why/words.ts";
import { secondsText } from "../../../definition/explain.ts";
import type { Expectation, Scenario } from "../../../document/schema.ts";
import { MICROS } from "../../../runtime/values/time.ts";
import type { Difference } from "../../../sandbox/expectations.ts";
import { acceptOutputs, useResults } from "../../session/test-results.ts";
import { openScenario, play } from "../../session/transport.ts";
import { edit } from "../../stores/document.ts";
import { Button, IconButton } from "../../ui/Button.tsx";

/** When the two sides are the same kind of thing, only the keys that differ are worth reading. */
function sideText(output: Expectation | undefined, other: Expectation | undefined): string {
  if (!output) return "nothing more";
  const differs = ([key, value]: [string, unknown]): boolean =>
    ["kind", "name", "text", "message"].includes(key) ||
    (other !== undefined && key in other && JSON.stringify(value) !== JSON.stringify(other[key]));
  const what = outputText(Object.fromEntries(Object.entries(output).filter(differs))).replace(/\(\)$/, "");
  const { at, client } = output;
  return `${what}${typeof client === "string" ? ` for ${client}` : ""}${at === undefined ? "" : ` at ${Number(at.toFixed(6))} s`}`;
}

function FirstDifference({ scenario, difference }: { scenario: Scenario; difference: Difference }): ReactElement {
  const { index, expected, actual } = difference;
  const at = Math.min(expected?.at ?? Infinity, actual?.at ?? Infinity, scenario.until);
  return (
    <div className="test-difference">
      <dl aria-label={`Output ${index + 1} differs`}>
        <dt>Expected</dt>
        <dd>{sideText(expected, actual)}</dd>
        <dt>Got</dt>
        <dd>{sideText(actual, expected)}</dd>
      </dl>
      <div className="hstack">
        <Button icon={Crosshair} onClick={() => openScenario(scenario, at)}>
          Go to the first difference
        </Button>
        <Button variant="quiet" onClick={() => acceptOutputs(scenario)}>
          Accept the new outputs
        </Button>
      </div>
    </div>
  );
}

function outputCount({ length }: readonly Expectation[]): string {
  return length === 0 ? "expects that nothing happens" : `${length} ${length === 1 ? "output" : "outputs"}`;
}

export function TestRow({ scenario, index }: { scenario: Scenario; index: number }): ReactElement {
  const result = useResults((results) => results.get(scenario));
  const [draft, setDraft] = useState<string>();
  const { name, until, recording, expect = [] } = scenario;
  const Icon = !result ? CircleDashed : result.state === "passed" ? CircleCheck : CircleX;
  const rename = (): void => {
    if (draft?.trim()) edit("Rename test", ({ scenarios }) => void (scenarios![index]!.name = draft.trim()));
    setDraft(undefined);
  };
  const watch = (): void => {
    openScenario(scenario, 0);
    play();
  };
  return (
    <li className={`test tone-${!result ? "idle" : result.state === "passed" ? "success" : "error"}`} aria-label={name}>
      <div className="hstack">
        <Icon
          size={15}
          className="tone-icon"
          role="img"
          aria-label={!result ? "not run yet" : result.state === "passed" ? "passed" : "failed"}
        />
        <input
          className="input grow"
          aria-label="Name of the test"
          value={draft ?? name}
          onChange={(event) => setDraft(event.target.value)}
          onBlur={rename}
          onKeyDown={({ key }) => key === "Enter" && rename()}
        />
        <span className="soft">
          {recording === undefined ? "" : "a game, up to "}
          {secondsText(until * MICROS)}, {outputCount(expect)}
        </span>
        <IconButton icon={Play} label={`Watch ${name}`} onClick={watch} />
        <IconButton
          icon={Trash2}
          label={`Delete ${name}`}
          onClick={() => edit("Delete test", ({ scenarios }) => void scenarios!.splice(index, 1))}
        />
      </div>
      {result?.state === "failed" && <FirstDifference scenario={scenario} difference={result.difference} />}
      {result?.state === "broken" && <p className="debug-problem">{result.message}</p>}
    </li>
  );
}
