import type { ReactElement } from "react";
import { ALL_COMMANDS } from "../commands/all.ts";
import { showKeys } from "../ui/command.ts";
import { type Choice, Chooser } from "./Chooser.tsx";

export function CommandPalette(): ReactElement {
  const choices = ALL_COMMANDS.map((command): Choice => ({
    text: `${command.title} ${command.group}`,
    disabled: command.enabled?.() === false,
    choose: () => command.run(),
    render: () => (
      <>
        <span className="soft chooser-group">{command.group}</span> <span className="grow clip">{command.title}</span>
        {command.keys?.[0] && <kbd>{showKeys(command.keys[0])}</kbd>}
      </>
    ),
  }));
  return <Chooser title="Commands" placeholder="What do you want to do?" choices={choices} />;
}
