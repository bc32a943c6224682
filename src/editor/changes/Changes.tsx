import { CircleCheck, GitMerge, Minus, Move, Pencil, Plus, Undo2 } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { fullGraphName } from "../../document/name-ids.ts";
import type { Conflict } from "../../document/schema.ts";
import { type Change, changeText } from "../../refactor/compare/diff.ts";
import { useDocument } from "../stores/document.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { ToneIcon } from "../ui/ToneIcon.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { useBaseline } from "./baseline.ts";
import { BaselineMenu } from "./BaselineMenu.tsx";
import "./changes.css";
import { revertChange, showChange, startComparing, useChanges } from "./comparing.ts";
import { ConflictChoices } from "./ConflictChoices.tsx";
import { settle, showConflict } from "./conflicts.ts";
import { setGitUp } from "./merge-notices.ts";

const MOST_CONFLICTS_SHOWN = 50;
const ICONS = { added: Plus, removed: Minus, changed: Pencil };

/** A merge's conflicts while there are any, and otherwise the changes since some other version. */
export function Changes(): ReactElement {
  const conflicts = useDocument(({ document }) => document.conflicts);
  useEffect(startComparing, []);
  return conflicts?.length ? <Conflicts conflicts={conflicts} /> : <ChangeList />;
}

export function ConflictCount(): ReactElement | null {
  const count = useDocument(({ document }) => document.conflicts?.length);
  return count ? (
    <>
      <ToneIcon tone="warning" />
      {count}
    </>
  ) : null;
}

function ChangeList(): ReactElement {
  const { baseline, git } = useBaseline();
  const changes = useChanges((state) => state.changes);
  const failure = useChanges((state) => state.failure) ?? baseline?.failure;
  const [showsLayout, showLayout] = useState(false);
  const meant = useMemo(() => changes?.filter(({ aspect }) => aspect !== "layout") ?? [], [changes]);
  const listed = (showsLayout && changes) || meant;
  const layout = (changes?.length ?? 0) - meant.length;
  return (
    <div className="changes">
      <div className="hstack changes-bar">
        <BaselineMenu />
        {Object.keys(ICONS).map((effect) => {
          const { length } = meant.filter((change) => change.effect === effect);
          return (
            length > 0 && (
              <span key={effect} className={`change-count is-${effect}`}>
                {length} {effect}
              </span>
            )
          );
        })}
        <span className="grow" />
        {layout > 0 && (
          <label className="hstack">
            <input type="checkbox" checked={showsLayout} onChange={({ target }) => showLayout(target.checked)} />
            Layout ({layout})
          </label>
        )}
        {git?.needsSetUp && (
          <Button icon={GitMerge} onClick={() => void setGitUp()}>
            Set git up
          </Button>
        )}
      </div>
      {failure !== undefined ? (
        <Empty>They cannot be compared. {failure}</Empty>
      ) : !changes ? (
        <Empty>Comparing…</Empty>
      ) : listed.length === 0 ? (
        <Empty icon={CircleCheck}>{layout > 0 ? "Only the layout has changed." : "Nothing has changed."}</Empty>
      ) : (
        <VirtualList label="Changes" items={listed} rowHeight={28} render={(change) => <ChangeRow change={change} />} />
      )}
    </div>
  );
}

function ChangeRow({ change }: { change: Change }): ReactElement {
  const { effect, aspect, where, text } = change;
  const whole = changeText(change);
  const isCurrent = useChanges(({ shown }) => shown !== undefined && changeText(shown.change) === whole);
  const Icon = aspect === "layout" ? Move : ICONS[effect];
  return (
    <div className={`change ${aspect === "layout" ? "" : `is-${effect}`}`}>
      <button
        type="button"
        className="list-row"
        aria-current={isCurrent}
        title={whole}
        onClick={() => showChange(change)}
      >
        <Icon size={14} aria-hidden />
        {where && <span className="soft">{where}: </span>}
        <span className="grow clip">{text}</span>
      </button>
      <Button
        variant="quiet"
        icon={Undo2}
        aria-label={`Revert: ${whole}`}
        // The second click of a double-click would land on the next change.
        onClick={({ detail }) => detail < 2 && revertChange(change)}
      >
        Revert
      </Button>
    </div>
  );
}

function Conflicts({ conflicts }: { conflicts: readonly Conflict[] }): ReactElement {
  const { length } = conflicts;
  return (
    <div className="changes">
      <div className="hstack changes-bar">
        <GitMerge size={15} aria-hidden />
        <span className="grow clip">
          <strong>The merge left {length > 1 ? `${length} conflicts` : "a conflict"}.</strong>{" "}
          <span className="soft">The rest of both sides' work is here.</span>
        </span>
        {length > 1 &&
          (["mine", "theirs"] as const).map((choice) => (
            <Button
              key={choice}
              disabled={conflicts.some((conflict) => !conflict[choice].edits)}
              onClick={() => settle(conflicts, choice)}
            >
              All {choice}
            </Button>
          ))}
      </div>
      <ul className="conflict-list" aria-label="Conflicts">
        {conflicts.slice(0, MOST_CONFLICTS_SHOWN).map((conflict, i) => (
          <li key={i}>
            <button type="button" className="list-row" onClick={() => showConflict(conflict)}>
              <ToneIcon tone="warning" />
              <span>
                {conflict.graph !== undefined && <span className="soft">{fullGraphName(conflict)}: </span>}
                {conflict.text}
              </span>
            </button>
            <ConflictChoices conflict={conflict} />
          </li>
        ))}
        {length > MOST_CONFLICTS_SHOWN && <li className="soft">and {length - MOST_CONFLICTS_SHOWN} more</li>}
      </ul>
    </div>
  );
}
