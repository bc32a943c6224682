import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { newUid } from "../../document/identity.ts";
import { type Declaration, type NameId, nameIds } from "../../document/name-ids.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import { own, type ValueType } from "../../runtime/values/types.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { Property, setOrDelete, setting, TYPE_SETTING } from "../fields/Property.tsx";
import { IconButton } from "../ui/Button.tsx";
import { Section } from "./Section.tsx";

type WithBits = Declaration & { bits?: Record<string, string> };

interface ArgumentsProps {
  readonly owner: NameId;
  readonly declaration: WithBits;
  /** A message's arguments can each name a bit primitive. */
  readonly hasBits: boolean;
  readonly change: (label: string, write: (draft: WithBits) => void, gesture?: string) => void;
}

/** A copy with one key set, in its old position, or removed. Undefined if that leaves it empty. */
function withKey<Value>(
  record: Record<string, Value> | undefined,
  key: string,
  value: Value | undefined,
): Record<string, Value> | undefined {
  const entries = Object.entries({ ...record, [key]: value }).filter(
    (entry): entry is [string, Value] => entry[1] !== undefined,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function Arguments({
  owner,
  declaration: { args = {}, bits, uids },
  hasBits,
  change,
}: ArgumentsProps): ReactElement {
  const setType = (name: string, type: ValueType): void =>
    change("Set type", (draft) => void (draft.args = withKey(args, name, type)));
  const add = (): void => {
    const name = new FreshNames(Object.keys(args)).take("amount");
    change("Add argument", (draft) => {
      draft.args = withKey(args, name, "float");
      draft.uids = withKey(uids, name, newUid());
    });
  };
  const remove = (name: string): void =>
    change("Remove argument", (draft) => {
      setOrDelete(draft, "args", withKey(args, name, undefined));
      setOrDelete(draft, "bits", withKey(bits, name, undefined));
      setOrDelete(draft, "uids", withKey(uids, name, undefined));
    });
  return (
    <Section title="Arguments" action={<IconButton icon={Plus} label="Add argument" onClick={add} />}>
      {Object.entries(args).map(([name, type], i) => (
        <div key={i} className={hasBits ? "inspector-row" : undefined} role="group" aria-label={`Argument ${name}`}>
          <div className="inspector-row-head">
            <NameInput id={nameIds.argument(owner, i)} name={name} label="Argument name" />
            <FieldEditor
              spec={TYPE_SETTING}
              label="Argument type"
              value={type}
              onChange={(next) => setType(name, next as ValueType)}
            />
            <IconButton icon={X} label="Remove argument" onClick={() => remove(name)} />
          </div>
          {hasBits && (
            <Property label="bits" help="Its bit primitive, such as `byte` or `ubits(5)`. Empty follows the type.">
              <FieldEditor
                spec={setting("text")}
                label="bits"
                value={own(bits, name)}
                onChange={(text, gesture) =>
                  change(
                    "Set bits",
                    (draft) => setOrDelete(draft, "bits", withKey(bits, name, (text as string) || undefined)),
                    gesture,
                  )
                }
              />
            </Property>
          )}
        </div>
      ))}
    </Section>
  );
}
