import { showDock } from "../stores/layout.ts";

/** Shows why the selected node fired, or did not. */
export function askWhy(): void {
  showDock("why");
}
