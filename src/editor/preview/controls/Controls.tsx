import { memo, type ReactElement, useState } from "react";
import type { FlowNode } from "../../../compiler/check/flow.ts";
import type { TracedProgram } from "../../../debug/trace/traced-program.ts";
import "./controls.css";
import { aimedEvents, keysOf } from "../../../document/keys.ts";
import { sideOf } from "../../../document/name-index.ts";
import type { EventDocument } from "../../../document/schema.ts";
import { type CallbackRow, ENTITY_REMOVED, PARENT } from "../../../runtime/engine/program.ts";
import { type HostValue, same } from "../../../runtime/values/types.ts";
import { ValueInput } from "../../debugger/ValueInput.tsx";
import { useShownEntity } from "../../session/picking.ts";
import { usePreview, useReplay } from "../../session/session.ts";
import { EventButton } from "./EventButton.tsx";
import { type LiveValue, liveValues } from "./live-values.ts";
import { PendingCalls, unansweredCalls } from "./PendingCalls.tsx";

/** The most events, and the most values, that are listed. With more, a filter appears. */
const MOST_LISTED = 30;

/** The events that a client graph listens for, and those that find their own target. */
function pressedEvents({ document, program: { client } }: TracedProgram): Set<string> {
  return new Set([
    ...aimedEvents(keysOf(document)),
    ...client.tables.callbacks.map(({ event }) => client.tables.events[event]!.name),
  ]);
}

/** The server's events, and the pressed ones that are the client's alone. */
function firable({ document: { events = [] }, server }: TracedProgram, pressed: ReadonlySet<string>): EventDocument[] {
  return events.filter(
    (event) => sideOf(event) === "server" || (pressed.has(event.name) && !server.declarations.events.has(event.name)),
  );
}

/** What `write` does is fixed for a label. An entity's row is always redrawn, since its choices change. */
const ValueRow = memo(
  function ValueRow({ label, type, value, write }: Omit<LiveValue, "read"> & { value: HostValue }): ReactElement {
    return (
      <label>
        <span className="clip" title={label}>
          {label}
        </span>
        <ValueInput label={label} type={type} value={value} onCommit={write} />
      </label>
    );
  },
  (before, after) =>
    before.type === after.type &&
    !before.write === !after.write &&
    after.type !== "entity" &&
    same(before.value, after.value),
);

/** Stands in for the game: raises its events, sets its variables and answers its queries. */
export function Controls(): ReactElement | null {
  const replay = useReplay();
  const players = usePreview((state) => state.players);
  const focus = usePreview((state) => state.focus);
  const picked = useShownEntity()?.id;
  const [choice, setChoice] = useState<{ who: string | null; focus: string | null }>();
  const [chosenTarget, setTarget] = useState<string | null>(null);
  const [filter, setFilter] = useState("");
  if (!replay) return null;

  const { world, tables } = replay.game.server.engine;
  const exists = (id: string | null): boolean => id === null || world.entities.has(id);
  const who = choice?.focus === focus && exists(choice.who) ? choice.who : focus;
  const isAimed = ({ tag, event }: CallbackRow): boolean => tag !== "" && event > ENTITY_REMOVED;
  const isInBehaviour = ({ scope }: FlowNode): boolean => scope.declarations.hasSelf;
  const hasTargets = tables.callbacks.some(isAimed) || replay.traced.server.linked("hears").some(isInBehaviour);
  const target = hasTargets && exists(chosenTarget) ? chosenTarget : null;
  const pressed = pressedEvents(replay.traced);
  const events = replay.takesInput ? firable(replay.traced, pressed) : [];
  const values = liveValues(
    replay,
    [...new Set([...players, who, picked])].filter((id) => typeof id === "string"),
    focus,
  );
  const calls = unansweredCalls(replay);
  const isLong = events.length > MOST_LISTED || values.length > MOST_LISTED;
  const passes = (name: string): boolean => !isLong || name.toLowerCase().includes(filter.toLowerCase());
  const hasWho = events.length > 0 || tables.variables.some(({ slot }) => slot > PARENT);
  if (!hasWho && values.length + calls.length === 0) return null;
  return (
    <div className="preview-controls">
      {isLong && (
        <input
          className="input"
          type="search"
          aria-label="Filter events and variables"
          placeholder="Filter, to see the rest"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      {hasWho && (
        <div className="hstack">
          <h2 className="heading grow">{events.length > 0 ? "Events" : "Entity"}</h2>
          <label>
            <span className="soft">who</span>
            <ValueInput
              label="Who"
              type="entity"
              value={who}
              onCommit={(id) => setChoice({ who: id as string | null, focus })}
            />
          </label>
          {hasTargets && events.length > 0 && (
            <label>
              <span className="soft">to</span>
              <ValueInput
                label="Target"
                type="entity"
                value={target}
                onCommit={(id) => setTarget(id as string | null)}
              />
            </label>
          )}
        </div>
      )}
      {events.length > 0 && (
        <div role="group" aria-label="Events" className="event-buttons">
          {events
            .filter(({ name }) => passes(name))
            .slice(0, MOST_LISTED)
            .map((event) => (
              <EventButton
                key={event.name}
                event={event}
                isPressed={pressed.has(event.name)}
                who={who}
                target={target}
              />
            ))}
        </div>
      )}
      <PendingCalls calls={calls} />
      {values.length > 0 && <h2 className="heading">Variables</h2>}
      <div role="group" aria-label="Live variables" className="live-values">
        {values
          .filter(({ label }) => passes(label))
          .slice(0, MOST_LISTED)
          .map(({ read, ...about }) => (
            <ValueRow key={about.label} {...about} value={read()} />
          ))}
      </div>
    </div>
  );
}
