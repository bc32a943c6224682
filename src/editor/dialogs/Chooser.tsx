import { Command } from "cmdk";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { closeDialog } from "../stores/layout.ts";
import { Dialog } from "../ui/Dialog.tsx";

export interface Choice {
  /** What a search looks through. A match at its start ranks first. */
  readonly text: string;
  readonly disabled?: boolean;
  render(): ReactNode;
  choose(): void;
}

const MOST_SHOWN = 100;

/** A dialog that narrows a list as the designer types. Every word must be there, in any order. */
export function Chooser({
  title,
  placeholder,
  choices,
  empty,
  children,
}: {
  title: string;
  placeholder: string;
  choices: readonly Choice[];
  /** What to say when there are no choices at all. */
  empty?: string;
  children?: ReactNode;
}): ReactElement {
  const [search, setSearch] = useState("");
  const texts = useMemo(() => choices.map(({ text }) => text.toLowerCase()), [choices]);
  const sought = search.toLowerCase().trim();
  const words = sought.split(/\s+/);
  const matches = [...texts.keys()].filter((i) => words.every((word) => texts[i]!.includes(word)));
  const ranked = matches.sort((a, b) => Number(texts[b]!.startsWith(sought)) - Number(texts[a]!.startsWith(sought)));
  const choose = (choice: Choice): void => {
    closeDialog();
    // Run after the dialog has given the focus back.
    setTimeout(() => choice.choose());
  };
  return (
    <Dialog title={title} onClose={closeDialog}>
      <Command className="chooser" label={title} shouldFilter={false} loop>
        <Command.Input className="input" placeholder={placeholder} value={search} onValueChange={setSearch} />
        <Command.List>
          {ranked.slice(0, MOST_SHOWN).map((i) => (
            <Command.Item
              key={i}
              value={String(i)}
              className="menu-item"
              disabled={choices[i]!.disabled}
              onSelect={() => choose(choices[i]!)}
            >
              {choices[i]!.render()}
            </Command.Item>
          ))}
        </Command.List>
      </Command>
      <p className="soft" role="status">
        {matches.length === 0
          ? (choices.length === 0 && empty) || "Nothing matches."
          : matches.length > MOST_SHOWN && `The first ${MOST_SHOWN} of ${matches.length}. Type more to narrow them.`}
      </p>
      {children}
    </Dialog>
  );
}
