import { type ReactElement, type ReactNode, useEffect } from "react";
import {
  Group,
  type GroupProps,
  Panel,
  type PanelProps,
  Separator,
  useDefaultLayout,
  usePanelRef,
} from "react-resizable-panels";
import { Canvas } from "../canvas/Canvas.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { Preview } from "../preview/Preview.tsx";
import { type Pane, showDock, showSidebar, type SidePane, useLayout } from "../stores/layout.ts";
import { preferences } from "../stores/preferences.ts";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { GraphBar } from "./GraphBar.tsx";
import { DOCK_TABS, SIDEBAR_TABS } from "./tabs.ts";

/** The panes. The canvas has the width of the top row, because graphs grow sideways. */
export function Workspace(): ReactElement {
  const maximised = useLayout((layout) => layout.maximised);
  return (
    <main className="workspace" data-maximised={maximised ?? undefined}>
      <Split id="rows" orientation="vertical">
        <Panel id="upper" defaultSize="56%" minSize={140}>
          <Split id="upper-row">
            <Side id="Sidebar" defaultSize={220} minSize={200} maxSize={520}>
              <SidebarTabs />
            </Side>
            <Separator className="separator" aria-label="Resize the sidebar" />
            <Panel id="canvas" minSize={200}>
              <Maximisable pane="canvas" above={<GraphBar />}>
                <Canvas />
              </Maximisable>
            </Panel>
            <Separator className="separator" aria-label="Resize the inspector" />
            <Side id="Inspector" defaultSize={276} minSize={240} maxSize={560}>
              <Inspector />
            </Side>
          </Split>
        </Panel>
        <Separator className="separator" aria-label="Resize the canvas and the preview" />
        <Panel id="lower" minSize={120}>
          <Split id="lower-row">
            <Panel id="preview" minSize={320}>
              <Maximisable pane="preview">
                <Preview />
              </Maximisable>
            </Panel>
            <Separator className="separator" aria-label="Resize the dock" />
            <Side id="Dock" defaultSize={480} minSize={260}>
              <DockTabs />
            </Side>
          </Split>
        </Panel>
      </Split>
    </main>
  );
}

/** Remembers where its separators were dragged to. */
function Split({ id, ...rest }: GroupProps & { id: string }): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    storage: preferences,
    onlySaveAfterUserInteractions: true,
  });
  const isCovered = useLayout((layout) => layout.maximised !== null);
  // The library's cursor restyles the whole page whenever a drag crosses a separator.
  return (
    <Group
      id={id}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
      disabled={isCovered}
      disableCursor
      {...rest}
    />
  );
}

/** It can be dragged shut, and opens again when something in it is asked for. */
function Side({ id, children, ...sizes }: PanelProps & { id: SidePane }): ReactElement {
  const panel = usePanelRef();
  const wanted = useLayout((layout) => (layout.wanted?.pane === id ? layout.wanted : null));
  useEffect(() => {
    if (wanted) panel.current?.expand();
  }, [wanted, panel]);
  return (
    <Panel id={id} panelRef={panel} collapsible groupResizeBehavior="preserve-pixel-size" {...sizes}>
      <section className="pane" aria-label={id}>
        <ErrorBoundary name={`The ${id.toLowerCase()}`}>{children}</ErrorBoundary>
      </section>
    </Panel>
  );
}

/** A maximised pane covers the others and keeps its place in the tree, so nothing in it is remounted. */
function Maximisable({ pane, above, children }: { pane: Pane; above?: ReactNode; children: ReactNode }): ReactElement {
  const maximised = useLayout((layout) => layout.maximised === pane);
  return (
    <div className={`pane ${maximised ? "maximised" : ""}`}>
      {above}
      <div className="pane-body">
        <ErrorBoundary name={`The ${pane}`}>{children}</ErrorBoundary>
      </div>
    </div>
  );
}

function SidebarTabs(): ReactElement {
  const tab = useLayout((layout) => layout.sidebar);
  return <Tabs label="Sidebar" tabs={SIDEBAR_TABS} value={tab} onChange={showSidebar} />;
}

function DockTabs(): ReactElement {
  const tab = useLayout((layout) => layout.dock);
  return <Tabs label="Dock" tabs={DOCK_TABS} value={tab} onChange={showDock} />;
}
