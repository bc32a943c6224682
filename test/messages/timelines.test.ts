import { expect, test } from "vitest";
import { sampleShakes } from "../../src/runtime/messages/screen/shakes.ts";
import { applyMessage, createScreen, placeHud, sampleScreen } from "../../src/source.ts";
import { describeWithData } from "./outside-data.ts";

/** The screen at each sample, with the messages due by then. */
function play({ messages, samples, clockAtZero, frameTime }, name, read) {
  return samples.map(({ t }) => {
    const screen = createScreen(frameTime);
    for (const message of messages)
      if (message.t <= t) applyMessage(screen, name, message.fields, clockAtZero + message.t);
    return { t, ...read(screen, clockAtZero + t) };
  });
}

const CHECKS = {
  fade(timeline) {
    const seen = play(timeline, "Fade", (screen, now) => sampleScreen(screen, now).fade);
    expect(seen).toEqual(timeline.samples.map((sample) => ({ ...sample, modulate: sample.modulate === 1 })));
  },
  shake(timeline) {
    const seen = play(timeline, "Shake", (screen, now) =>
      sampleShakes(screen.shakes, now, screen.frameSeconds, () => 1),
    );
    for (const [i, { offset, roll }] of timeline.samples.entries()) {
      for (const part of seen[i].offset) expect(Math.abs(part - offset)).toBeLessThan(1e-3);
      expect(Math.abs(seen[i].roll - roll)).toBeLessThan(1e-3);
    }
  },
  hudColor({ fields, samples }) {
    const screen = createScreen();
    applyMessage(screen, "HudMsg", fields, 0);
    for (const { t, chars } of samples) {
      const runs = sampleScreen(screen, t).hud.flatMap(({ lines }) => lines.flat());
      expect([t, runs.flatMap(({ text, color }) => Array.from(text, () => color))]).toEqual([t, chars]);
    }
  },
  hudPosition({ screen, lineWidth, blockWidth, blockHeight, fields, pixel }) {
    const left = placeHud(fields.x, screen[0], lineWidth, blockWidth);
    expect([left, placeHud(fields.y, screen[1], blockHeight)]).toEqual(pixel);
  },
};

describeWithData("timelines.json", (timelines) => {
  test("has every kind of timeline", () => {
    expect(new Set(timelines.map(({ kind }) => kind))).toEqual(new Set(Object.keys(CHECKS)));
  });

  test.for(timelines)("$name matches", (timeline) => CHECKS[timeline.kind](timeline));
});
