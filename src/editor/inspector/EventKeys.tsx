import { Plus, X } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { flushSync } from "react-dom";
import { FREE_KEYS, keysOf, USUAL_KEYS } from "../../document/keys.ts";
import type { KeyBinding } from "../../document/schema.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { Property, setOrDelete, setting } from "../fields/Property.tsx";
import { edit, useDocument } from "../stores/document.ts";
import { IconButton } from "../ui/Button.tsx";
import { Section } from "./Section.tsx";

/** The keys with which a player raises an event in the preview. */
export function EventKeys({ event }: { event: string }): ReactElement {
  const keys = useDocument(({ document }) => keysOf(document));
  const events = useDocument(({ document }) => document.events) ?? [];
  const end = useRef<HTMLDivElement>(null);
  const change = (label: string, write: (draft: KeyBinding[]) => void, gesture?: string): void =>
    edit(label, (draft) => write((draft.keys ??= copyJson([...USUAL_KEYS]))), gesture);
  const isTaken = (key: string): boolean =>
    keys.some((binding) => binding.key === key && events.some(({ name }) => name === binding.event));
  const add = (): void => {
    const key = FREE_KEYS.find((each) => !isTaken(each)) ?? "E";
    flushSync(() =>
      change("Add a key", (draft) => {
        // It takes the place of a usual key whose event this file does not have.
        const idle = isTaken(key) ? -1 : draft.findIndex((binding) => binding.key === key);
        if (idle >= 0) draft.splice(idle, 1);
        draft.push({ key, event });
      }),
    );
    end.current!.scrollIntoView({ block: "nearest" });
  };
  const released = keys.filter(({ release }) => release === event).map(({ key }) => key);
  return (
    <Section title="Keys in the preview" action={<IconButton icon={Plus} label="Add a key" onClick={add} />}>
      {released.length > 0 && <p className="soft inspector-help">Raised on letting go of {released.join(" or ")}.</p>}
      {keys.map(
        (binding, i) =>
          binding.event === event && (
            <div key={i} className="inspector-row" role="group" aria-label={`Key ${binding.key}`}>
              <div className="inspector-row-head">
                <FieldEditor
                  spec={setting("text", FREE_KEYS)}
                  label="Key"
                  value={binding.key}
                  onChange={(key) => change("Set key", (draft) => (draft[i]!.key = key as string))}
                />
                <IconButton
                  icon={X}
                  label="Unbind the key"
                  onClick={() => change("Unbind a key", (draft) => draft.splice(i, 1))}
                />
              </div>
              <Property label="aims" help="The event's target is the prop in reach.">
                <FieldEditor
                  spec={setting("bool")}
                  label="aims"
                  value={binding.aims ?? false}
                  onChange={(aims) =>
                    change("Set aims", (draft) => setOrDelete(draft[i]!, "aims", aims ? true : undefined))
                  }
                />
              </Property>
              <Property label="release" help="An event to raise on letting go.">
                <FieldEditor
                  spec={{ ...setting("text"), refers: "event", default: "" }}
                  label="release"
                  value={binding.release}
                  onChange={(name, gesture) =>
                    change(
                      "Set release",
                      (draft) => setOrDelete(draft[i]!, "release", (name as string) || undefined),
                      gesture,
                    )
                  }
                />
              </Property>
            </div>
          ),
      )}
      <div ref={end} />
    </Section>
  );
}
