import { ChevronDown, GitFork, Undo2, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Future } from "../../../debug/replay/preview-replay.ts";
import { secondsText } from "../../../definition/explain.ts";
import { switchFuture } from "../../session/transport.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";

function futureText({ inputs, parting }: Future): string {
  const count = inputs.length - parting.inputs;
  return `${count} ${count === 1 ? "input" : "inputs"} from ${secondsText(parting.micros)} on`;
}

/** Says that an input in the past has set later ones aside, and brings them back. */
export function FuturesBar({ futures }: { futures: readonly Future[] }): ReactElement | null {
  const [hidden, setHidden] = useState<readonly Future[]>();
  const [latest, ...earlier] = futures;
  if (!latest || hidden === futures) return null;
  return (
    <div role="status" aria-label="Other futures" className="debug-bar" data-futures>
      <GitFork size={15} aria-hidden />
      <p className="grow">Another future is set aside: {futureText(latest)}.</p>
      <Button icon={Undo2} onClick={() => switchFuture(latest)}>
        Get it back
      </Button>
      {earlier.length > 0 && (
        <Menu
          trigger={
            <Button variant="quiet" icon={ChevronDown}>
              {earlier.length} more
            </Button>
          }
        >
          {earlier.map((future, i) => (
            <MenuItem key={i} onSelect={() => switchFuture(future)}>
              {futureText(future)}, up to {secondsText(future.end)}
            </MenuItem>
          ))}
        </Menu>
      )}
      <IconButton icon={X} label="Hide this bar" onClick={() => setHidden(futures)} />
    </div>
  );
}
