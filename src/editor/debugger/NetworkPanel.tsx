import { ChevronRight } from "lucide-react";
import "./network.css";
import { memo, type ReactElement, useState } from "react";
import { type Call, deliveriesOf, type Delivery } from "../../debug/trace/calls.ts";
import { roundedText } from "../../definition/explain.ts";
import { toMicros } from "../../runtime/values/time.ts";
import { asPreview, usePreview, useReplay } from "../session/session.ts";
import { LinkSettings } from "./LinkSettings.tsx";
import { NodeLink } from "./NodeLink.tsx";
import { TimeLink } from "./timeline/TimeLink.tsx";

const MOST_ROWS = 100;
const MOST_BYTES = 256;

const FATES: Record<Delivery["state"], string> = {
  delivered: "arrived",
  skipped: "not sent",
  sent: "sent",
  lost: "lost",
  "cut off": "had left",
  replaced: "replaced",
  resending: "resending",
  "in flight": "in flight",
};

function hexOf(bytes: Uint8Array): string {
  const shown = Array.from(bytes.subarray(0, MOST_BYTES), (byte) => byte.toString(16).padStart(2, "0"));
  return shown.join(" ") + (bytes.length > MOST_BYTES ? " …" : "");
}

function CallDetails({ call }: { call: Call }): ReactElement {
  const { graph, node, fields, bytes, key } = call.sent;
  return (
    <dl className="call-details">
      {graph !== undefined && node !== undefined && (
        <>
          <dt>From</dt>
          <dd>
            <NodeLink graph={graph} id={node} kind="effect" />
            {key !== null && ` lasting, under the key ${key}`}
          </dd>
        </>
      )}
      {deliveriesOf(call).map(({ client, words }) => [
        <dt key={client}>To {client}</dt>,
        <dd key={`${client}'s`}>{words}</dd>,
      ])}
      <dt>Fields</dt>
      <dd>
        {Object.entries(fields).map(([name, value]) => (
          <code key={name} className="observed">
            {name} ={" "}
            <b>
              {JSON.stringify(value, (_key, part: unknown) =>
                typeof part === "number" ? Number(roundedText(part, 3)) : part,
              )}
            </b>
          </code>
        ))}
        {Object.keys(fields).length === 0 && "none travel: the client's script has them all"}
      </dd>
      <dt>Bytes</dt>
      <dd className="code">{hexOf(bytes)}</dd>
    </dl>
  );
}

const CallRow = memo(function CallRow({ call }: { call: Call }): ReactElement {
  const [open, setOpen] = useState(false);
  const { at, name, type, action, reliable, late, bytes } = call.sent;
  const notes = [action === "play" ? type : action, reliable && "reliable", late && "for a late joiner"].filter(
    Boolean,
  );
  return (
    <li className="call">
      <div className="hstack">
        <TimeLink micros={toMicros(at)} />
        <button type="button" className="hstack grow" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight size={13} aria-hidden />
          <b>{name}</b>
          <span className="soft grow clip">{notes.join(", ")}</span>
          {deliveriesOf(call).map(({ client, state, words }) => (
            <span key={client} className="fate" data-state={state} title={words}>
              {client} {FATES[state]}
            </span>
          ))}
          <span className="soft call-size">{bytes.length} B</span>
        </button>
      </div>
      {open && <CallDetails call={call} />}
    </li>
  );
});

/** Each player's connection, and every playback call and message, newest first. */
export function NetworkPanel(): ReactElement {
  const replay = useReplay();
  const preview = asPreview(replay);
  const players = usePreview((state) => state.players);
  const calls = replay?.journal.calls.items(replay.journal.calls.total - MOST_ROWS).reverse() ?? [];
  return (
    <div className="network">
      <div className="network-links">
        {preview &&
          players.map((id) => (
            <div key={id} className="hstack">
              <span className="badge">{id}</span>
              <LinkSettings replay={preview} id={id} />
            </div>
          ))}
      </div>
      {calls.length === 0 && (
        <p className="soft debug-panel">Each effect and message that the server sends appears here, with its fate.</p>
      )}
      <ul aria-label="Calls and messages">
        {calls.map((call) => (
          <CallRow key={call.sent.id} call={call} />
        ))}
      </ul>
    </div>
  );
}
