import { Command } from "cmdk";
import { ChevronDown, Plus } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactElement, useMemo, useState } from "react";
import { plainText } from "../editing/literals.ts";
import { Dropdown } from "./Dropdown.tsx";
import type { InputProps } from "./input-props.ts";
import { type NameOption, nameOptions, waysToCreate } from "./name-options.ts";

const MOST_SHOWN = 100;

/** Chooses something that the file declares, or declares it on the spot. */
export function NamePicker(props: InputProps): ReactElement {
  const { spec, value, label, invalid } = props;
  const [open, setOpen] = useState(false);
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger className="input field-box" role="combobox" aria-label={label} aria-invalid={invalid}>
        <span className="grow clip">{plainText(value) || <span className="soft">Choose {spec.refers}…</span>}</span>
        <ChevronDown size={12} className="soft" aria-hidden />
      </Popover.Trigger>
      <Dropdown label={label}>
        <Choices {...props} onClose={() => setOpen(false)} />
      </Dropdown>
    </Popover.Root>
  );
}

function Choices({ spec, value, place, onChange, onClose }: InputProps & { onClose: () => void }): ReactElement {
  const kind = spec.refers!;
  const graph = place?.graph ?? 0;
  const node = place?.node;
  const [search, setSearch] = useState("");
  const all = useMemo(() => nameOptions(kind, graph, node), [kind, graph, node]);
  const typed = search.trim();
  // What was typed, or else the present choice, comes first, so that Enter picks it.
  const exact = all.filter(({ name }) => name === (typed || value));
  const matches = [
    ...exact,
    ...all.filter((option) => !exact.includes(option) && option.name.toLowerCase().includes(typed.toLowerCase())),
  ];
  const creations = typed === "" || exact.length > 0 ? [] : waysToCreate(kind, typed, graph);
  const unset: NameOption[] = spec.default === "" && typed === "" ? [{ name: "" }] : [];
  const choose = ({ name, create }: NameOption): void => {
    onChange(name, create);
    onClose();
  };
  return (
    <Command className="field-picker" label={`Find or create: ${kind}`} shouldFilter={false} loop>
      <Command.Input
        className="input"
        placeholder="Find, or type a new name"
        value={search}
        onValueChange={setSearch}
      />
      <Command.List>
        {[...matches.slice(0, MOST_SHOWN), ...creations, ...unset].map((option, i) => (
          <Command.Item key={i} value={`${i} ${option.name}`} className="menu-item" onSelect={() => choose(option)}>
            {option.verb && <Plus size={14} aria-hidden />}
            <span className="clip">{option.verb ? `${option.verb} "${option.name}"` : option.name || "None"}</span>
            <span className="grow clip soft code field-picker-detail">{option.detail}</span>
          </Command.Item>
        ))}
      </Command.List>
      {matches.length + creations.length === 0 && (
        <p className="soft field-picker-hint">
          {typed === "" ? "None yet. Type a name to create one." : `"${typed}" cannot be a name here.`}
        </p>
      )}
    </Command>
  );
}
