import "./ui/ui.css";
import "./shell/shell.css";
import { Tooltip } from "radix-ui";
import type { ReactElement } from "react";
import { Dialogs } from "./dialogs/Dialogs.tsx";
import { exportSource } from "./files/export.ts";
import { Toolbar } from "./shell/Toolbar.tsx";
import { Workspace } from "./shell/Workspace.tsx";
import { Button } from "./ui/Button.tsx";
import { ErrorBoundary } from "./ui/ErrorBoundary.tsx";
import { NoticeList } from "./ui/NoticeList.tsx";

export function App(): ReactElement {
  return (
    <Tooltip.Provider delayDuration={400} disableHoverableContent>
      <div className="app">
        <ErrorBoundary name="The editor" actions={<Button onClick={exportSource}>Export the file</Button>}>
          <Toolbar />
          <Workspace />
        </ErrorBoundary>
      </div>
      <ErrorBoundary name="The dialog">
        <Dialogs />
      </ErrorBoundary>
      <NoticeList />
    </Tooltip.Provider>
  );
}
