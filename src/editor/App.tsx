import "./ui/ui.css";
import "./frame/frame.css";
import { Tooltip } from "radix-ui";
import type { ReactElement } from "react";
import { Toolbar } from "./frame/Toolbar.tsx";
import { Workspace } from "./frame/Workspace.tsx";
import { ErrorBoundary } from "./ui/ErrorBoundary.tsx";
import { NoticeList } from "./ui/NoticeList.tsx";

export function App(): ReactElement {
  return (
    <Tooltip.Provider delayDuration={400} disableHoverableContent>
      <div className="app">
        <ErrorBoundary name="The editor">
          <Toolbar />
          <Workspace />
        </ErrorBoundary>
      </div>
      <NoticeList />
    </Tooltip.Provider>
  );
}
