import { Plus, X } from "lucide-react";
import { Popover } from "radix-ui";
import type { ComponentType, ReactElement } from "react";
import type { FieldSpec } from "../../definition/ports.ts";
import { showValue } from "../../definition/view.ts";
import { type HostValue, isList, itemType, type ValueType, zeroOf } from "../../runtime/values/types.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { Dropdown } from "./Dropdown.tsx";
import type { InputProps } from "./input-props.ts";

const ROW_HEIGHT = 30;

/** Shows the members on one line, and opens an input for each. */
export function ListInput({
  spec,
  value,
  label,
  invalid,
  onChange,
  Member,
}: InputProps & { Member: ComponentType<InputProps> }): ReactElement {
  const members: readonly HostValue[] = isList(value) ? value : [];
  const type = itemType(spec.type as ValueType);
  const memberSpec: FieldSpec = { ...spec, type: type ?? "any", mode: "literal" };
  const blank = spec.choices?.[0] ?? zeroOf(type ?? "int");
  return (
    <Popover.Root>
      <Popover.Trigger className="input field-box" aria-label={label} data-invalid={invalid || undefined}>
        <span className="grow clip">
          {members
            .slice(0, 20)
            .map((member) => showValue(member))
            .join(", ") || <span className="soft">empty</span>}
        </span>
        <span className="soft">{members.length}</span>
      </Popover.Trigger>
      <Dropdown label={label}>
        <div style={{ height: Math.min(8, members.length) * ROW_HEIGHT }}>
          <VirtualList
            label={label}
            items={members}
            rowHeight={ROW_HEIGHT}
            render={(member, i) => (
              <div className="field-editor">
                <Member
                  spec={memberSpec}
                  value={member}
                  label={`${label} ${i + 1}`}
                  onChange={(next) => onChange(members.with(i, (next as HostValue | undefined) ?? blank))}
                />
                <IconButton
                  icon={X}
                  label={`Remove member ${i + 1}`}
                  onClick={() => onChange(members.toSpliced(i, 1))}
                />
              </div>
            )}
          />
        </div>
        <Button variant="quiet" icon={Plus} onClick={() => onChange([...members, blank])}>
          Add a member
        </Button>
      </Dropdown>
    </Popover.Root>
  );
}
