import { OctagonPause, Play, Redo2, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { KEYS } from "../session/commands.ts";
import { usePreview } from "../session/session.ts";
import { play, advanceToNext } from "../session/transport.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { ObservedValues } from "./Chain.tsx";
import { FlowNodeLink } from "./NodeLink.tsx";

/** Says where the game has stopped in mid-chain, and what the signal holds. */
export function HaltBar(): ReactElement | null {
  const halt = usePreview((state) => state.halt);
  if (!halt || halt.reason === "item") return null;
  const { reason, node, player, self, values, isFiltered, problem } = halt;
  if (reason === "overload")
    return (
      <div role="alert" className="debug-bar" data-overload>
        <TriangleAlert size={15} aria-hidden />
        <p className="grow">
          One tick has too much to do
          {node && (
            <>
              , around <FlowNodeLink node={node} />
            </>
          )}
          . Is a signal going round with no wait, or multiplying? Mend the graph, or rewind.
        </p>
      </div>
    );
  return (
    <div role="status" aria-label="Stopped" className="debug-bar">
      <OctagonPause size={15} aria-hidden />
      <p className="grow">
        Stopped at <FlowNodeLink node={node!} self={self?.id} />
        {player && ` on ${player}'s client`}
        {isFiltered && `, which turns the event down because “${node!.view.show("if")}” is false`}
        <ObservedValues values={values} />
        {problem && <strong> Its condition cannot be read. {problem}</strong>}
      </p>
      <IconButton
        icon={Redo2}
        label="Forward to the next node"
        keys={KEYS.node}
        onClick={() => advanceToNext("node")}
      />
      <Button icon={Play} onClick={play}>
        Continue
      </Button>
    </div>
  );
}
