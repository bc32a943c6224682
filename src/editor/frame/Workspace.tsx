import type { ReactElement, ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Canvas } from "../canvas/Canvas.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { Preview } from "../preview/Preview.tsx";
import { type Pane, showDock, showSidebar, useLayout } from "../stores/layout.ts";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { GraphBar } from "./GraphBar.tsx";
import { DOCK_TABS, SIDEBAR_TABS } from "./tabs.ts";

/** The panes. The canvas has the width of the top row, because graphs grow sideways. */
export function Workspace(): ReactElement {
  const maximised = useLayout((layout) => layout.maximised);
  return (
    <main className="workspace" data-maximised={maximised ?? undefined}>
      <Group orientation="vertical">
        <Panel defaultSize="56%" minSize={140}>
          <Group>
            <Panel defaultSize={220} minSize={200} maxSize={520} collapsible groupResizeBehavior="preserve-pixel-size">
              <Sidebar />
            </Panel>
            <Separator className="separator" aria-label="Resize the sidebar" />
            <Panel minSize={200}>
              <Maximisable pane="canvas">
                <GraphBar />
                <div className="pane-body">
                  <ErrorBoundary name="The canvas">
                    <Canvas />
                  </ErrorBoundary>
                </div>
              </Maximisable>
            </Panel>
            <Separator className="separator" aria-label="Resize the inspector" />
            <Panel defaultSize={276} minSize={240} maxSize={560} collapsible groupResizeBehavior="preserve-pixel-size">
              <section className="pane" aria-label="Inspector">
                <ErrorBoundary name="The inspector">
                  <Inspector />
                </ErrorBoundary>
              </section>
            </Panel>
          </Group>
        </Panel>
        <Separator className="separator" aria-label="Resize the canvas and the preview" />
        <Panel minSize={160} collapsible>
          <Group>
            <Panel minSize={320}>
              <Maximisable pane="preview">
                <div className="pane-body">
                  <ErrorBoundary name="The preview">
                    <Preview />
                  </ErrorBoundary>
                </div>
              </Maximisable>
            </Panel>
            <Separator className="separator" aria-label="Resize the dock" />
            <Panel defaultSize={480} minSize={260} collapsible groupResizeBehavior="preserve-pixel-size">
              <Dock />
            </Panel>
          </Group>
        </Panel>
      </Group>
    </main>
  );
}

/** It is laid over the others rather than moved, so that nothing in it is mounted afresh. */
function Maximisable({ pane, children }: { pane: Pane; children: ReactNode }): ReactElement {
  const maximised = useLayout((layout) => layout.maximised === pane);
  return <div className={`pane ${maximised ? "maximised" : ""}`}>{children}</div>;
}

function Sidebar(): ReactElement {
  const tab = useLayout((layout) => layout.sidebar);
  return (
    <section className="pane" aria-label="Sidebar">
      <Tabs label="Sidebar" tabs={SIDEBAR_TABS} value={tab} onChange={showSidebar} />
    </section>
  );
}

function Dock(): ReactElement {
  const tab = useLayout((layout) => layout.dock);
  return (
    <section className="pane" aria-label="Dock">
      <Tabs label="Dock" tabs={DOCK_TABS} value={tab} onChange={showDock} />
    </section>
  );
}
