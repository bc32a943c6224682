import { Check } from "lucide-react";
import type { ReactElement } from "react";
import { settleDrafts } from "../checking/rename.ts";
import { useSaving } from "../files/autosave.ts";
import type { Status } from "../files/open-file.ts";
import { showTrouble, troubleOf } from "../files/saving-notices.ts";
import { useDrafts } from "../stores/drafts.ts";
import { showDialog } from "../stores/layout.ts";
import { Button } from "../ui/Button.tsx";
import { ToneIcon } from "../ui/ToneIcon.tsx";
import { Tooltip } from "../ui/Tooltip.tsx";

const LABELS: Record<Status | "typing", string | Record<"disk" | "browser", string>> = {
  saved: { disk: "Saved to disk", browser: "Saved in browser" },
  saving: "Saving…",
  untouched: { disk: "Not on disk yet", browser: "Unchanged" },
  diverged: "Not saved",
  failed: "Not saved",
  typing: "Name not applied",
};

/** Whether the file holds what is on the page. Pressing it leads to what is in the way, or else to the history. */
export function SaveStatus(): ReactElement | null {
  const { file, status } = useSaving();
  const hasDraft = useDrafts((drafts) => Object.keys(drafts).length > 0);
  if (!file) return null;
  const isTroubled = status === "failed" || status === "diverged";
  const shown = hasDraft && !isTroubled ? "typing" : status;
  const label = LABELS[shown];
  const press = (): void => {
    if (isTroubled) showTrouble();
    else if (hasDraft) void settleDrafts();
    else showDialog("history");
  };
  return (
    <Tooltip text={troubleOf(file)?.text ?? (hasDraft ? "Apply the name that you typed" : "Show the history")}>
      <Button variant="quiet" className="toolbar-status" data-saving={shown} onClick={press}>
        {isTroubled ? <ToneIcon tone="warning" /> : shown === "saved" && <Check size={13} aria-hidden />}
        {typeof label === "string" ? label : label[file.backend.place]}
      </Button>
    </Tooltip>
  );
}
