import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { newUid } from "../../document/identity.ts";
import { type Declaration, type NameId, nameIds } from "../../document/name-ids.ts";
import type { ActionDocument } from "../../document/schema.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import { own, type ValueType } from "../../runtime/values/types.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { Property, setOrDelete, setting, TYPE_SETTING } from "../fields/Property.tsx";
import { IconButton } from "../ui/Button.tsx";
import { Section } from "./Section.tsx";

type WithBits = Declaration & { bits?: Record<string, string> };

/** An action's results are listed as its arguments are. */
const LISTS = {
  args: { noun: "Argument", uidsKey: "uids", idOf: nameIds.argument, firstName: "amount" },
  returns: { noun: "Result", uidsKey: "returnUids", idOf: nameIds.result, firstName: "result" },
} as const;

type Owner = WithBits & Pick<ActionDocument, "returns" | "returnUids">;

interface ArgumentsProps {
  readonly owner: NameId;
  readonly declaration: Owner;
  readonly list?: keyof typeof LISTS;
  /** A message's arguments can each name a bit primitive. */
  readonly hasBits: boolean;
  readonly change: (label: string, write: (draft: Owner) => void, gesture?: string) => void;
}

/** A copy with one key set, in its old position, or removed. Undefined if that leaves it empty. */
export function withKey<Value>(
  record: Record<string, Value> | undefined,
  key: string,
  value: Value | undefined,
): Record<string, Value> | undefined {
  const entries = Object.entries({ ...record, [key]: value }).filter(
    (entry): entry is [string, Value] => entry[1] !== undefined,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function Arguments({ owner, declaration, list = "args", hasBits, change }: ArgumentsProps): ReactElement {
  const { noun, uidsKey, idOf, firstName } = LISTS[list];
  const { [list]: args = {}, [uidsKey]: uids, bits } = declaration;
  const lower = noun.toLowerCase();
  const setType = (name: string, type: ValueType): void =>
    change("Set type", (draft) => void (draft[list] = withKey(args, name, type)));
  const add = (): void => {
    const name = new FreshNames(Object.keys(args)).take(firstName);
    change(`Add ${lower}`, (draft) => {
      draft[list] = withKey(args, name, "float");
      draft[uidsKey] = withKey(uids, name, newUid());
    });
  };
  const remove = (name: string): void =>
    change(`Remove ${lower}`, (draft) => {
      setOrDelete(draft, list, withKey(args, name, undefined));
      setOrDelete(draft, "bits", withKey(bits, name, undefined));
      setOrDelete(draft, uidsKey, withKey(uids, name, undefined));
    });
  return (
    <Section title={`${noun}s`} action={<IconButton icon={Plus} label={`Add ${lower}`} onClick={add} />}>
      {Object.entries(args).map(([name, type], i) => (
        <div key={i} className={hasBits ? "inspector-row" : undefined} role="group" aria-label={`${noun} ${name}`}>
          <div className="inspector-row-head">
            <NameInput id={idOf(owner, i)} name={name} label={`${noun} name`} />
            <FieldEditor
              spec={TYPE_SETTING}
              label={`${noun} type`}
              value={type}
              onChange={(next) => setType(name, next as ValueType)}
            />
            <IconButton icon={X} label={`Remove ${lower}`} onClick={() => remove(name)} />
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
