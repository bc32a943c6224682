/** `npm run bench` runs every part, and `npm run bench -- peers scheduling` only those named. CI adds `--tiny`. */
import { TINY_FLAG } from "./measure.ts";
import { WORKLOADS } from "./peers/workloads.ts";

const PARTS: Record<string, () => Promise<unknown>> = {
  frames: async () => (await import("./frames/measure.ts")).measureFrames(),
  guards: async () => (await import("./frames/measure.ts")).measureGuards(),
  saves: async () => (await import("./frames/measure.ts")).measureSaves(),
  growth: async () => (await import("./frames/growth.ts")).measureGrowth(),
  recording: async () => (await import("./frames/recording.ts")).measureRecording(),
  day: async () => (await import("./long-run.ts")).runForADay(),
  examples: async () => (await import("./examples.ts")).measureExamples(),
  rooms: async () => (await import("./rooms/measure.ts")).measureRooms(),
  playback: async () => (await import("./playback.ts")).benchPlayback(),
  features: async () => (await import("./features.ts")).measureFeatures(),
  scheduling: async () => (await import("./scheduling.ts")).measureScheduling(),
  projects: async () => (await import("./projects.ts")).measureProjects(),
  merge: async () => (await import("./merge.ts")).measureMerge(),
  "project-editor": async () => (await import("./projects.ts")).measureProjectEditor(),
  peers: async () => (await import("./peers/compare.ts")).comparePeers(),
  canvas: async () => (await import("./browser/canvas.ts")).measureCanvas(),
  live: async () => (await import("./browser/live.ts")).measureLiveWires(),
  preview: async () =>
    (await import("./browser/editor.ts")).withEditor((await import("./browser/preview.ts")).benchPreview),
  level: async () =>
    (await import("./browser/editor.ts")).withEditor((await import("./browser/large-level.ts")).benchLargeLevel),
  seeking: async () =>
    (await import("./browser/editor.ts")).withEditor((await import("./browser/seeking.ts")).benchSeeking),
};

const named = process.argv.slice(2).filter((name) => name !== TINY_FLAG);
const unknown = named.find((name) => !Object.hasOwn(PARTS, name) && !Object.hasOwn(WORKLOADS, name));
if (unknown !== undefined) {
  console.error(
    `There is no benchmark "${unknown}". Choose from: ${[...Object.keys(PARTS), ...Object.keys(WORKLOADS)].join(", ")}.`,
  );
  process.exit(2);
}
const workloads = named.filter((name) => Object.hasOwn(WORKLOADS, name));
if (workloads.length > 0) (await import("./peers/compare.ts")).comparePeers(workloads);
for (const [name, part] of Object.entries(PARTS)) if (named.length === 0 || named.includes(name)) await part();
