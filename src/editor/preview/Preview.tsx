import { CircleDashed } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { HaltBar } from "../debugger/HaltBar.tsx";
import { GamePage } from "../debugger/live/GamePage.tsx";
import { GamePicker } from "../debugger/live/GamePicker.tsx";
import { ComparisonBar } from "../debugger/recording/ComparisonBar.tsx";
import "./preview.css";
import { showLive } from "../debugger/show-live.ts";
import { Timeline } from "../debugger/timeline/Timeline.tsx";
import { startClock } from "../session/clock.ts";
import { useGames, watchGames } from "../session/games.ts";
import { notePlayedLevels } from "../session/played-levels.ts";
import { usePreview } from "../session/session.ts";
import { followProgram } from "../session/transport.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useLayout } from "../stores/layout.ts";
import { Empty } from "../ui/Empty.tsx";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import { MaximiseButton } from "../ui/MaximiseButton.tsx";
import { Controls } from "./controls/Controls.tsx";
import { LevelPicker } from "./LevelPicker.tsx";
import { ItemDetails } from "./map/ItemDetails.tsx";
import { MapView } from "./map/MapView.tsx";
import { OutputLog } from "./OutputLog.tsx";
import { PlayerBar } from "./PlayerBar.tsx";
import { followLevels } from "./scene/levels.ts";
import { TransportBar } from "./TransportBar.tsx";
import { PlayerViews } from "./views/PlayerViews.tsx";
import { ViewSwitch } from "./ViewSwitch.tsx";

export function Preview(): ReactElement {
  const mode = useLayout(({ previewMode }) => previewMode);
  const showsPage = useGames((games) => games.showsPage);
  const isRunning = usePreview(({ replay }) => replay !== null);
  const checking = useAnalysis((analysis) => analysis.checking);
  useEffect(startClock, []);
  useEffect(notePlayedLevels, []);
  useEffect(followProgram, []);
  useEffect(followLevels, []);
  useEffect(showLive, []);
  useEffect(watchGames, []);
  return (
    <section aria-label="Preview" className="preview">
      <div className="preview-bar">
        <TransportBar />
        <GamePicker />
        <LevelPicker />
        <PlayerBar />
        <ViewSwitch />
        <MaximiseButton pane="preview" />
      </div>
      <div className="preview-body">
        <div className="preview-main">
          <ComparisonBar />
          <HaltBar />
          <div className="preview-stage">
            <GamePage isShown={showsPage && mode !== "map"} />
            {mode !== "map" && !showsPage && (
              <div>
                <ErrorBoundary name="The players' views">
                  <PlayerViews />
                </ErrorBoundary>
                {!isRunning && !checking && (
                  <div className="preview-cover">
                    <Empty icon={CircleDashed}>The preview starts as soon as the file has no errors.</Empty>
                  </div>
                )}
              </div>
            )}
            {mode !== "views" && (
              <div>
                <ErrorBoundary name="The map">
                  <MapView />
                </ErrorBoundary>
              </div>
            )}
          </div>
          <Timeline />
        </div>
        <div className="preview-side">
          {mode !== "views" && (
            <ErrorBoundary name="The map's settings">
              <ItemDetails />
            </ErrorBoundary>
          )}
          <Controls />
          <OutputLog />
        </div>
      </div>
    </section>
  );
}
