import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  Hourglass,
  type LucideIcon,
  OctagonX,
  TriangleAlert,
} from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import type { Obstacle } from "../../debug/why/obstacles.ts";
import { explain } from "../../debug/why/why.ts";
import { pickEntity, shownEntity } from "../session/picking.ts";
import { selectedKeys } from "../session/selection.ts";
import { isReplaying, usePreview, useReplay } from "../session/session.ts";
import { useView } from "../stores/view.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Chain, SentenceView } from "./Chain.tsx";

function Finding(props: { tone: string; icon: LucideIcon; title: ReactNode; children?: ReactNode }): ReactElement {
  return (
    <div className={`finding tone-${props.tone}`}>
      <p>
        <props.icon size={15} className="tone-icon" aria-hidden />
        {props.title}
      </p>
      {props.children}
    </div>
  );
}

const MOST_OBSTACLES = 12;

const LOOKS = {
  stopped: { tone: "error", icon: OctagonX },
  waiting: { tone: "info", icon: Hourglass },
  idle: { tone: "idle", icon: CircleDashed },
} as const;

function ObstacleFinding({ obstacle }: { obstacle: Obstacle }): ReactElement {
  return (
    <Finding {...LOOKS[obstacle.kind]} title={<SentenceView sentence={obstacle} />}>
      {obstacle.chain.length > 0 && <Chain label="How the signal got there" sentences={obstacle.chain} />}
    </Finding>
  );
}

/** Why the selected node fired, or did not, as of the moment that the preview shows. */
export function WhyPanel(): ReactElement {
  const replay = useReplay();
  const focus = usePreview((state) => state.focus);
  const players = usePreview((state) => state.players);
  const [chosen, setChosen] = useState("");
  const about = players.find((id) => id === chosen);
  useView(({ nodes }) => nodes);
  const [key, other] = selectedKeys();
  if (key === undefined || other !== undefined)
    return <Empty icon={CircleHelp}>Select a node to see what fired it, or what stopped it.</Empty>;
  if (isReplaying()) return <Empty icon={Hourglass}>Replaying…</Empty>;
  const explanation =
    replay &&
    explain(replay.journal, key, { player: about ?? focus, alone: about !== undefined, picked: shownEntity() });
  if (!explanation)
    return (
      <Empty icon={CircleHelp}>
        This node is not running. Mend the file's errors, and for a client graph add a player.
      </Empty>
    );
  const { headline, player, fired, obstacles, isPartial } = explanation;
  const findings = (isIdle: boolean): ReactElement[] =>
    obstacles
      .slice(0, MOST_OBSTACLES)
      .filter(({ kind }) => (kind === "idle") === isIdle)
      .map((obstacle, i) => <ObstacleFinding key={i} obstacle={obstacle} />);
  return (
    <div className="debug-panel why">
      <div className="hstack">
        <h2 className="grow">
          {player && `On ${player}'s client, `}
          <SentenceView sentence={headline} />
        </h2>
        {players.length > 1 && (
          <select
            className="input"
            aria-label="Whose signals"
            value={about ?? ""}
            onChange={(event) => setChosen(event.target.value)}
          >
            <option value="">anyone</option>
            {players.map((id) => (
              <option key={id} value={id}>
                for {id}
              </option>
            ))}
          </select>
        )}
      </div>
      {isPartial && (
        <p className="hstack soft">
          <span className="grow">
            There are too many copies to remember them all, so this covers only the last tick.
          </span>
          <Button onClick={() => pickEntity(headline.self!)}>Pick {headline.self}</Button>
        </p>
      )}
      {findings(false)}
      {fired && (
        <Finding
          {...(fired.mishap ? { tone: "warning", icon: TriangleAlert } : { tone: "success", icon: CircleCheck })}
          title={fired.mishap ? "It ran, but something went wrong" : "What fired it"}
        >
          <Chain label="What fired it" sentences={fired.chain} />
        </Finding>
      )}
      {findings(true)}
      {obstacles.length > MOST_OBSTACLES && (
        <p className="soft">And {obstacles.length - MOST_OBSTACLES} more. Select a node further back to see them.</p>
      )}
    </div>
  );
}
