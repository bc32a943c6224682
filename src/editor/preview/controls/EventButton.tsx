import { Zap } from "lucide-react";
import { memo, type ReactElement, useState } from "react";
import type { EventDocument } from "../../../document/schema.ts";
import { type HostValue, isNumeric, type ValueType, zeroOf } from "../../../runtime/values/types.ts";
import { ValueInput } from "../../debugger/ValueInput.tsx";
import { type LiveInput, sendInput, usePreview } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";
import { Tooltip } from "../../ui/Tooltip.tsx";

/** The value that an argument starts with. A number is 1, since an event with 0 often does nothing. */
function firstValue(type: ValueType): HostValue {
  return isNumeric(type) ? 1 : zeroOf(type);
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
  const { name, help, open } = event;
  const args = Object.entries(event.args ?? {}).map(([arg, type]) => {
    const key = `${arg} ${type}`;
    return { arg, type, key, value: given.has(key) ? (given.get(key) as HostValue) : firstValue(type) };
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
