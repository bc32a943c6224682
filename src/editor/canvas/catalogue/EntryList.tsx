import "./entry-list.css";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { groupBy } from "../../../document/group-by.ts";

/** A file can declare thousands of names. Those past this are found by searching. */
const MOST_IN_A_GROUP = 40;

export interface Choice {
  readonly key: string;
  readonly title: string;
  readonly help: string;
  readonly heading: string;
  readonly icon: ReactNode;
  /** Shown after the title. */
  readonly detail?: string;
  readonly choose: () => void;
  readonly drag?: Pick<ComponentProps<"div">, "onDragStart" | "onDragEnd">;
}

interface EntryListProps {
  readonly label: string;
  readonly placeholder: string;
  readonly query: string;
  readonly onQuery: (query: string) => void;
  readonly choices: readonly Choice[];
}

/** A search box, what it finds, and the help of the highlighted choice. */
export function EntryList({ label, placeholder, query, onQuery, choices }: EntryListProps): ReactElement {
  const [current, setCurrent] = useState("");
  const groups = groupBy(choices, ({ heading }) => (query.trim() === "" ? heading : ""));
  const help = choices.find(({ key }) => key === current)?.help;
  return (
    <Command
      className="entry-list"
      label={label}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={current}
      onValueChange={setCurrent}
    >
      <div className="input hstack entry-search">
        <Search size={14} className="soft" aria-hidden />
        <Command.Input className="grow" placeholder={placeholder} value={query} onValueChange={onQuery} />
      </div>
      <Command.List label="Nodes" tabIndex={0}>
        {Array.from(groups, ([heading, members]) => (
          <Command.Group key={heading} value={heading || "found"} heading={heading || undefined}>
            {members.slice(0, MOST_IN_A_GROUP).map(({ key, title, icon, detail, choose, drag }) => (
              <Command.Item
                key={key}
                value={key}
                className="menu-item"
                onSelect={choose}
                draggable={drag !== undefined}
                {...drag}
              >
                {icon}
                <span className="clip">{title}</span>
                {detail && <span className="entry-detail clip">{detail}</span>}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <p className="entry-help">
        {choices.length === 0 ? "Nothing matches. Try another word for it." : help?.replaceAll("`", "")}
      </p>
    </Command>
  );
}
