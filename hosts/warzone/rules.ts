/** The script that the game runs: its callbacks become events, and its functions become actions and queries. */
import { record, type Recorder } from "cuewire/debug";
import { createRuntime, type OptionsOf, type Snapshot } from "cuewire/runtime";
import mission from "./mission.cuewire.json";

const TRUCK = { body: "Body1REC", propulsion: "wheeled01", turret: "Spade1Mk1" };

let startedAt = 0;
let isOver = false;

const options: OptionsOf<typeof mission> = {
  actions: {
    setPower: ({ player, power }) => setPower(power, player),
    orderTruck({ player }) {
      // This script replaces the stock rules, which would have set the limits and components.
      setDroidLimit(player, 50);
      setDroidLimit(player, 10, DROID_CONSTRUCT);
      for (const component of Object.values(TRUCK)) makeComponentAvailable(component, player);
      const [factory] = enumStruct(player, FACTORY);
      if (!factory || !buildDroid(factory, "Truck", TRUCK.body, TRUCK.propulsion, "", "", TRUCK.turret))
        throw new Error("No truck can be built.");
    },
    endGame() {
      gameOverMessage(true);
      isOver = true;
    },
  },
  queries: {
    idleFactories: ({ player }) => enumStruct(player, FACTORY).filter((factory) => structureIdle(factory)).length,
  },
  onOutput: (output) => debug(`CUEWIRE ${JSON.stringify({ gameSeconds: gameSeconds(), output })}`),
};

let runtime = createRuntime(mission, options);
let recorder: Recorder | undefined = record(runtime);

/** The game saves global variables that hold plain data, and the bundle's own variables are not global. */
const saved = globalThis as { savedMission?: string };

function gameSeconds(): number {
  return (gameTime - startedAt) / 1000;
}

function catchUp(): void {
  runtime.tick(gameSeconds() - runtime.now);
  if (!isOver || !recorder) return;
  // A script can write no file, so the recording goes into the log, in short lines.
  const bytes = recorder.saveNow();
  for (let at = 0; at < bytes.length; at += 64) debug(`CUEREC ${bytes.subarray(at, at + 64).join()}`);
  recorder = undefined;
}

// The game finds callbacks and timers by their global names.
Object.assign(globalThis, {
  catchUp,
  eventStartLevel() {
    startedAt = gameTime;
    receiveAllEvents(true);
    setTimer("catchUp", 100);
    catchUp();
  },
  eventGameSaving() {
    saved.savedMission = JSON.stringify({ startedAt, snapshot: runtime.snapshot() });
  },
  // By now the game has run this script afresh, and put back its globals and timers.
  eventGameLoaded() {
    const state = JSON.parse(saved.savedMission!) as { startedAt: number; snapshot: Snapshot };
    startedAt = state.startedAt;
    runtime = createRuntime(mission, { ...options, snapshot: state.snapshot });
    recorder = record(runtime);
  },
  eventDroidBuilt({ player, name }: Droid) {
    catchUp();
    runtime.emit("droidBuilt", { player, name });
  },
});
