import { expect, type Page, test } from "@playwright/test";
import { file, graph } from "../runtime/graphs.ts";
import { button, enter, meanColor, placed, playFor, preview, timeline } from "./preview-helpers.ts";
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
  await enter(page, "Loss of B", "130%");
  await expect(page.getByText("Loss must be from 0% to 100%, not “130%”.")).toBeVisible();
  await enter(page, "Loss of B", "100%");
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

  for (const [typed, shown] of [
    ["200ms", "200 ms"],
    ["50", "50 ms"],
    ["9 s", "9000 ms"],
  ]) {
    await enter(page, "Latency of B", typed);
    await expect(page.getByRole("textbox", { name: "Latency of B" })).toHaveValue(shown);
  }
  await button(page, "Pause").click();
  await preview(page).getByRole("button", { name: "green", exact: true }).click();
  await button(page, "Connection of B").click();
  await button(page, "Leave the game").click();
  await expect(calls.first().getByText("B had left")).toHaveAttribute("title", "still on its way when B left");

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
