import type { Command } from "../commands/command.ts";
import { usePreview } from "./session.ts";

export const previewCommands: readonly Command[] = [
  {
    title: "Play or pause",
    group: "Preview",
    run: () => usePreview.setState(({ playing }) => ({ playing: !playing })),
  },
];
