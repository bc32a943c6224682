import { ChevronLeft, ChevronRight, ChevronUp } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { Group, type LayoutChangedMeta, Panel, Separator, usePanelRef } from "react-resizable-panels";
import { Canvas } from "../canvas/Canvas.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { Preview } from "../preview/Preview.tsx";
import { foldPane, type Pane, paneSize, resizePane, showPane, type SidePane, useLayout } from "../stores/layout.ts";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import { GraphBar } from "./GraphBar.tsx";
import { Dock, Sidebar } from "./panes.tsx";

/** Every layout is this one tree at other sizes, so that changing layout remounts nothing. */
export function Workspace(): ReactElement {
  const maximised = useLayout((layout) => layout.maximised);
  const column = (
    <Split pane="Inspector" side={<Inspector />}>
      <Maximisable pane="preview">
        <Preview />
      </Maximisable>
    </Split>
  );
  return (
    <main className="workspace" data-maximised={maximised ?? undefined}>
      <Split pane="Column" side={column}>
        <Split pane="Dock" side={<Dock />}>
          <Split pane="Sidebar" side={<Sidebar />}>
            <Maximisable pane="canvas" above={<GraphBar />}>
              <Canvas />
            </Maximisable>
          </Split>
        </Split>
      </Split>
    </main>
  );
}

/** The dock needs no handle, since it folds to its tabs. */
const SIDE_PANES = {
  Sidebar: { title: "Sidebar", edge: "left", least: 196, folded: 26, handle: ChevronRight },
  Dock: { title: "Dock", edge: "bottom", least: 120, folded: 32, handle: undefined },
  Column: { title: "Preview and inspector", edge: "right", least: 320, folded: 26, handle: ChevronLeft },
  Inspector: { title: "Inspector", edge: "bottom", least: 120, folded: 26, handle: ChevronUp },
} as const;

const LEAST_MAIN_SIZE = 140;

/** `children`, with a side pane along one edge. The layout store holds the pane's size, and whether it is folded. */
function Split({ pane, side, children }: { pane: SidePane; side: ReactNode; children: ReactNode }): ReactElement {
  const { title, edge, least, folded: foldedSize, handle: HandleIcon } = SIDE_PANES[pane];
  const panel = usePanelRef();
  const size = useLayout((layout) => paneSize(layout, pane));
  const isFolded = useLayout(({ folded }) => folded.includes(pane));
  const isCovered = useLayout(({ maximised }) => maximised !== null);
  const [firstSize] = useState(isFolded ? foldedSize : size);
  useEffect(() => (isFolded ? panel.current!.collapse() : panel.current!.resize(size)), [panel, isFolded, size]);
  const rememberDrag = (_: unknown, { isUserInteraction }: LayoutChangedMeta): void => {
    if (!isUserInteraction) return;
    if (panel.current!.isCollapsed()) foldPane(pane);
    else resizePane(pane, panel.current!.getSize().inPixels);
  };
  const showsHandle = isFolded && HandleIcon !== undefined;
  const parts = [
    <Panel key="main" minSize={LEAST_MAIN_SIZE}>
      {children}
    </Panel>,
    <Separator key="separator" className="separator" aria-label={`Resize the ${title.toLowerCase()}`} />,
    <Panel
      key="side"
      className="side-panel"
      panelRef={panel}
      defaultSize={firstSize}
      minSize={least}
      collapsedSize={foldedSize}
      collapsible
      groupResizeBehavior={typeof size === "number" || isFolded ? "preserve-pixel-size" : "preserve-relative-size"}
    >
      <section className="pane" aria-label={pane} data-folded={showsHandle || undefined}>
        <ErrorBoundary name={`The ${title.toLowerCase()}`}>{side}</ErrorBoundary>
      </section>
      {showsHandle && (
        <button type="button" className="pane-handle" data-edge={edge} onClick={() => showPane(pane)}>
          <HandleIcon size={14} aria-hidden />
          {title}
        </button>
      )}
    </Panel>,
  ];
  // The library's cursor restyles the whole page whenever a drag crosses a separator.
  return (
    <Group
      orientation={edge === "bottom" ? "vertical" : "horizontal"}
      onLayoutChanged={rememberDrag}
      disabled={isCovered}
      disableCursor
    >
      {edge === "left" ? parts.toReversed() : parts}
    </Group>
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
