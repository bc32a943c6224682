import { usePlayedLevels } from "../stores/levels-in-use.ts";
import { asPreview, onMoment, usePreview } from "./session.ts";

/** A level that the preview enters is compiled then, and the run is played again with it. A real game's run needs all. */
export function notePlayedLevels(): () => void {
  const stops = [
    usePreview.subscribe(({ replay }, before) => {
      if (replay !== before.replay)
        usePlayedLevels.setState({ played: !replay || asPreview(replay) ? new Set() : "all" });
    }),
    onMoment(({ game }) => {
      const { level } = game.server;
      const { played } = usePlayedLevels.getState();
      if (level !== null && played !== "all" && !played.has(level))
        usePlayedLevels.setState({ played: new Set([...played, level]) });
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
