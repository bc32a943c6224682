import { expect, type Page, test } from "@playwright/test";
import { file, graph } from "../runtime/graphs.ts";
import { button, enter, meanColor, placed, playFor, timeline } from "./preview-helpers.ts";
import { openDocument, showDock } from "./shell-helpers.ts";

const cover = (color: string, more: object) => [
  "fade",
  { color, to: "everyone", direction: "out", seconds: 0.05, ...more },
];

/** The primary colour that fills a player's screen, if one does. */
async function screenOf(page: Page, player: number) {
  const mean = await meanColor(page, player);
  const strongest = mean.indexOf(Math.max(...mean));
  return mean.every((value, i) => i === strongest || value < mean[strongest] - 100)
    ? ["red", "green", "blue"][strongest]
    : "room";
}

const expectScreen = (page: Page, player: number, color: string) =>
  expect.poll(() => screenOf(page, player)).toBe(color);

function fades(red: object, green: object) {
  const nodes = {
    a: ["on", { event: "red" }],
    red: cover("#ff0000", red),
    b: ["on", { event: "green" }],
    green: cover("#00ff00", green),
  };
  return file({ events: { red: {}, green: {} } }, placed(graph(nodes, "a > red", "b > green")));
}

test("at 100% loss an unreliable effect is lost, and a reliable one arrives once the loss ends", async ({ page }) => {
  await openDocument(page, fades({ hold: 120, reliable: false }, { hold: 120, reliable: true }));
  await button(page, "Add player").click();
  await showDock(page, "Network");
  await enter(page, "Loss of B", "100");
  const calls = page.getByRole("list", { name: "Calls and messages" }).getByRole("listitem");

  await button(page, "red").click();
  await expectScreen(page, 1, "red");
  await button(page, "green").click();
  await expect(calls).toHaveText([/Fade.*reliable.*A arrived.*B resending/, /Fade.*A arrived.*B lost.*\d+ B/]);
  await playFor(page, 0.5);
  expect(await screenOf(page, 2)).toBe("room");

  await enter(page, "Loss of B", "0");
  // Had the red one come too, the two would mix.
  await expectScreen(page, 2, "green");
  await calls.first().getByRole("button", { expanded: false }).click();
  await expect(calls.first()).toContainText(
    /To Barrived in \d+ ms, after \d+ lost packets.*Fields.*color.*Bytes([\da-f]{2} )+/,
  );

  await timeline(page).press("Home");
  await expectScreen(page, 1, "room");
  await expect(calls).toHaveCount(0);
});

test("a late joiner gets the lasting effect, and no old one", async ({ page }) => {
  await openDocument(page, fades({ hold: 120 }, { stay: true }));
  await button(page, "red").click();
  await expectScreen(page, 1, "red");
  await button(page, "green").click();
  await playFor(page, 0.2);
  await button(page, "Add player").click();
  await expectScreen(page, 2, "green");
  expect(await screenOf(page, 1)).not.toBe("green");
});
