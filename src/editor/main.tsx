import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/base.css";
import "./styles/tokens.css";
import { createRoot } from "react-dom/client";
import alarm from "../../examples/alarm.cuewire.json?raw";
import { parseDocument } from "../runtime/document/parse.ts";
import { App } from "./App.tsx";
import { canvasCommands } from "./canvas/commands.ts";
import { startChecking } from "./checking/pipeline.ts";
import { listenForShortcuts } from "./commands/shortcuts.ts";
import { readDocument } from "./files/read.ts";
import { previewCommands } from "./preview/commands.ts";
import { emptyDocument, redo, replaceDocument, undo } from "./stores/document.ts";

startChecking();
listenForShortcuts([
  { title: "Undo", group: "Edit", keys: ["Mod+Z"], run: undo },
  { title: "Redo", group: "Edit", keys: ["Mod+Shift+Z", "Mod+Y"], run: redo },
  ...canvasCommands,
  ...previewCommands,
]);
replaceDocument(new URLSearchParams(location.search).has("new") ? emptyDocument() : parseDocument(alarm));
window.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) void readDocument(file).then(replaceDocument);
});
createRoot(document.getElementById("root")!).render(<App />);
