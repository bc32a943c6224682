import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/base.css";
import "./styles/tokens.css";
import { startMergeNotices } from "./changes/merge-notices.ts";
import { startChecking } from "./checking/pipeline.ts";
import { ALL_COMMANDS } from "./commands/all.ts";
import { listenForShortcuts } from "./commands/shortcuts.ts";
import { startAutosave } from "./files/autosave.ts";
import { listenForDroppedFiles } from "./files/given-files.ts";
import { openFirst } from "./files/open.ts";
import { startSavingNotices } from "./files/saving-notices.ts";
import { openRecording } from "./session/recordings.ts";
import { restoreTheme } from "./stores/theme.ts";

restoreTheme();
startChecking();
startAutosave();
startSavingNotices();
startMergeNotices();
void openFirst().finally(() => {
  listenForShortcuts(ALL_COMMANDS);
  listenForDroppedFiles(openRecording);
  createRoot(document.getElementById("root")!).render(<App />);
});
