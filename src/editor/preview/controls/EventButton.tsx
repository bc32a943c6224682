import { Zap } from "lucide-react";
import { memo, type ReactElement, useState } from "react";
import type { LiveInput } from "../../../debug/replay/replay.ts";
import type { DataTypes } from "../../../document/data-types.ts";
import type { EventDocument } from "../../../document/schema.ts";
import { type HostValue, isNumeric, type ValueType } from "../../../runtime/values/types.ts";
import { ValueInput } from "../../debugger/ValueInput.tsx";
import { useDataTypes } from "../../fields/use-data-types.ts";
import { sendInput, usePreview } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";

/** The value that an argument starts with. A number is 1, since an event with 0 often does nothing. */
function firstValue(type: ValueType, data: DataTypes): HostValue {
  return isNumeric(type) ? 1 : data.zeroOf(type);
}

interface EventButtonProps {
  readonly event: EventDocument;
  /** It begins on the player's own client, which can then predict it. */
  readonly isPressed: boolean;
  readonly who: string | null;
  readonly target: string | null;
}

export const EventButton = memo(function EventButton({
  event,
  isPressed,
  who,
  target,
}: EventButtonProps): ReactElement {
  const [given, setGiven] = useState<ReadonlyMap<string, HostValue>>(new Map());
  const data = useDataTypes();
  const { name, help, open } = event;
  const args = Object.entries(event.args ?? {}).map(([arg, type]) => {
    const key = `${arg} ${type}`;
    const chosen = given.get(key);
    const isGone = data.of(type) && data.read(type, chosen) === undefined;
    return { arg, type, key, value: chosen === undefined || isGone ? firstValue(type, data) : chosen };
  });
  const input = (): LiveInput => {
    const values = args.length > 0 && { args: Object.fromEntries(args.map(({ arg, value }) => [arg, value])) };
    const isByPlayer = who !== null && target === null && usePreview.getState().players.includes(who);
    if (isByPlayer && isPressed) return { press: name, of: who, ...values };
    if (isByPlayer && open) return { raise: name, of: who, ...values };
    return { emit: name, ...values, ...(who !== null && { who }), ...(target !== null && { target }) };
  };
  return (
    <div className="event-button" data-has-args={args.length > 0 || undefined}>
      <Tooltip text={help}>
        <Button icon={Zap} onClick={() => sendInput(input())}>
          <span className="clip">{name}</span>
        </Button>
      </Tooltip>
      {args.map(({ arg, type, key, value }) => (
        <label key={key}>
          <span className="soft clip">{arg}</span>
          <ValueInput
            label={`${arg} of ${name}`}
            type={type}
            value={value}
            onCommit={(next) => setGiven(new Map(given).set(key, next))}
          />
        </label>
      ))}
    </div>
  );
});
