import "./recording.css";
import {
  ChevronDown,
  ChevronUp,
  CircleCheck,
  GitCompareArrows,
  Hourglass,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { changeWords, droppedText, kindOfChange, reloadText, unaskedText } from "../../../debug/replay/comparison.ts";
import type { RecordingReplay } from "../../../debug/replay/recording-replay.ts";
import { isError } from "../../../document/diagnostics.ts";
import { asLive, asRecording, usePreview, useReplay } from "../../session/session.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { IconButton } from "../../ui/Button.tsx";
import { TimeLink } from "../timeline/TimeLink.tsx";

const MOST_CHANGES = 30;

function verdictOf(replay: RecordingReplay, percent: number): [tone: string, icon: LucideIcon, words: ReactNode] {
  const { comparison, surveyFailure } = replay;
  const { first, reload } = comparison;
  if (!replay.isSurveyed && !first) return ["idle", Hourglass, `Comparing with the game… ${percent}%`];
  if (first)
    return [
      "info",
      GitCompareArrows,
      <>
        This graph first differs from the game at <TimeLink micros={first.micros} />
        {!replay.isSurveyed && <span className="soft"> Comparing the rest… {percent}%</span>}
      </>,
    ];
  if (surveyFailure !== undefined) return ["warning", TriangleAlert, "The comparison could not be finished."];
  return [
    comparison.unasked.size + replay.skipped.size > 0 ? "warning" : "success",
    CircleCheck,
    `This graph gives the same outputs as the game${reload ? " since its last edit" : ""}.`,
  ];
}

function Row({ micros, kind, children }: { micros: number; kind: string; children: ReactNode }): ReactElement {
  return (
    <li>
      <TimeLink micros={micros} />
      <span className="badge" data-kind={kind}>
        {kind}
      </span>
      <span>{children}</span>
    </li>
  );
}

/** Says how the open graph's replay of a recording differs from what the game did, and what it had to guess. */
export function ComparisonBar(): ReactElement | null {
  const replay = asRecording(useReplay());
  const percent = usePreview((state) => state.surveyPercent);
  const hasErrors = useAnalysis(({ diagnostics }) => diagnostics.some(isError));
  const [isFolded, setFolded] = useState(false);
  if (!replay) return null;
  const { comparison, source, surveyFailure } = replay;
  const { changes, unasked, reload, dropped } = comparison;
  // A running game is expected to agree with the graph, so only a difference is news.
  if (asLive(replay) && !comparison.first && surveyFailure === undefined) return null;
  const [tone, Icon, words] = verdictOf(replay, percent);
  return (
    <section aria-label="Comparison with the game" className={`comparison tone-${tone}`}>
      <p role="status" aria-busy={!replay.isSurveyed}>
        <Icon size={15} className="tone-icon" aria-hidden />
        <span className="grow">
          {words}
          {hasErrors && <span className="soft"> The file has errors, so this is about its last good version.</span>}
        </span>
        <IconButton
          icon={isFolded ? ChevronDown : ChevronUp}
          label={isFolded ? "Show the details" : "Hide the details"}
          onClick={() => setFolded(!isFolded)}
        />
      </p>
      <ul hidden={isFolded}>
        {dropped.length > 0 && (
          <Row micros={replay.start} kind="dropped">
            {droppedText(dropped)}
          </Row>
        )}
        {Array.from(unasked.values(), (question) => (
          <Row key={question.name} micros={question.micros} kind="guessed">
            {unaskedText(question)}
          </Row>
        ))}
        {[...changes.values()].slice(0, MOST_CHANGES).map((change) => (
          <Row key={change.label} micros={change.micros} kind={kindOfChange(change)}>
            <span className="clip" title={changeWords(change)}>
              {changeWords(change)}
            </span>
          </Row>
        ))}
        {changes.size > MOST_CHANGES && <li className="soft">And others later.</li>}
        {reload && (
          <Row micros={reload.micros} kind="reload">
            {reloadText(reload)}
          </Row>
        )}
        {surveyFailure !== undefined && (
          <Row micros={replay.surveyed} kind="stuck">
            {surveyFailure}
          </Row>
        )}
        {source.recording.truncated && (
          <Row micros={replay.end} kind="cut short">
            The file was cut short. It plays as far as this.
          </Row>
        )}
      </ul>
    </section>
  );
}
