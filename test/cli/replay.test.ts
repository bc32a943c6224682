import { expect, test } from "vitest";
import { readRecording } from "../../src/debug/recording/recording.ts";
import { RecordingReplay } from "../../src/debug/replay/recording-replay.ts";
import { toScenario, withExpectations } from "../../src/debug/replay/to-scenario.ts";
import { door, playDoor } from "../replay/door.ts";
import { tracedOf } from "../replay/replays.ts";
import { inFolder, jsonLines } from "./programs.ts";

const MENDED = door("keysOf(who) >= 1");

test("prints the outputs as run does, and fails where an edited graph first differs", () => {
  const edited = door("keysOf(who) >= 1 || isNight()");
  const { cuewire } = inFolder({ "bug.cuerec": playDoor(), same: door(), edited });
  expect(cuewire("replay", "bug.cuerec", "same")).toEqual({
    status: 0,
    stdout: "        2 s  log      locked\n        5 s  log      locked\n",
    stderr: "2 outputs, the same as the game's.\n",
  });
  const { status, stdout, stderr } = cuewire("replay", "bug.cuerec", "edited", "--json");
  expect([status, jsonLines(stdout)]).toEqual([
    1,
    [
      { at: 2, kind: "log", text: "locked" },
      { at: 6, kind: "action", name: "openDoor", args: {} },
    ],
  ]);
  expect(stderr.split("\n")).toEqual([
    "At 2 s: The game was never asked isNight(), so the replay guessed the answer.",
    "The outputs first differ from the game's at 5 s.",
    "        5 s  gone     locked",
    "        6 s  new      openDoor()",
    "",
  ]);
});

test("answers Why for a node at a time", () => {
  const { cuewire } = inFolder({ "bug.cuerec": playDoor(), same: door() });
  const why = (...args) => cuewire("replay", "bug.cuerec", "same", "--why", ...args);
  expect(why("main/open").stdout).toMatch(
    /^open has not fired\. A signal was stopped at 5 s\..*\nStopped: fits .*\[keysOf\(who\) = 1\]\n +5 s {2}The game raised knock for ann\n/,
  );
  expect(JSON.parse(why("main/open", "--at", "3", "--json").stdout)).toMatchObject({
    at: 3,
    fired: null,
    obstacles: [{ kind: "stopped", at: 2, node: "main/fits" }],
  });
  expect(why("open")).toMatchObject({ status: 2, stderr: expect.stringMatching(/GRAPH\/ID.*main\/open/) });
  expect(why("main/open", "--at", "11")).toMatchObject({ status: 2, stderr: expect.stringMatching(/from 0 to 10 s/) });
});

test("plays a truncated recording as far as it goes, and refuses the rest with the cause", () => {
  const bytes = playDoor();
  const { cuewire } = inFolder({
    cut: bytes.subarray(0, -40),
    changed: bytes.map((byte, i) => (i === 300 ? ~byte : byte)),
    door: door(),
  });
  expect(cuewire("replay", "cut", "door")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("locked"),
    stderr: expect.stringMatching(/^This recording was cut short. It plays as far as \d(\.\d+)? s/),
  });
  for (const [name, cause] of [
    ["changed", /Cannot read changed: This recording is damaged: /],
    ["door", /This is not a Cuewire recording/],
    ["missing", /There is no such file/],
  ] as const)
    expect(cuewire("replay", name, "door")).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(cause) });
});

test("cuewire test runs a saved stretch", () => {
  const replay = new RecordingReplay(tracedOf(MENDED), readRecording(playDoor()), "");
  replay.seek(replay.end);
  const scenarios = [withExpectations(replay.traced.program, toScenario(replay, "opens", 4e6))];
  const { cuewire } = inFolder({ mended: { ...MENDED, scenarios }, broken: { ...door(), scenarios } });
  const { status, stdout } = cuewire("test", "mended", "broken");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^pass {2}mended: opens\nFAIL {2}broken: opens\n.*\n.*openDoor.*\n.*locked/);
});
