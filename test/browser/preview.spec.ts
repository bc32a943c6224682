import { expect, type Page, test } from "@playwright/test";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { setField } from "./canvas-helpers.ts";
import {
  ALARM,
  button,
  enter,
  gameTime,
  log,
  placed,
  playFor,
  preview,
  timeline,
  withoutWebGL,
} from "./preview-helpers.ts";
import { openDocument } from "./shell-helpers.ts";

test.beforeEach(({ page }) => withoutWebGL(page));

const variable = (page: Page, name: string) => preview(page).getByRole("textbox", { name, exact: true });

test("rewinding shows the past, playing keeps the inputs, and the future that an input replaces comes back", async ({
  page,
}) => {
  await openDocument(page, ALARM);
  await playFor(page, 0.1);
  await button(page, "noise").click();
  await button(page, "noise").click();
  await expect(log(page)).toContainText("alarm 2");
  const first = await log(page).innerText();

  await timeline(page).click({ position: { x: 1, y: 10 } });
  await expect(log(page)).toBeEmpty();
  await expect(variable(page, "alarms")).toHaveValue("0");
  await button(page, "Play").click();
  await expect(log(page)).toHaveText(first, { useInnerText: true });

  await setField(page, "tally", "value", "alarms + 10");
  await expect(log(page)).toContainText("alarm 20");

  await timeline(page).press("Home");
  await enter(page, "alarms", "5");
  await expect(page.getByRole("status", { name: "Other futures" })).toContainText("2 inputs from 0 s on");
  await button(page, "Play").click();
  await page.getByRole("combobox", { name: "Speed" }).selectOption("100");
  await playFor(page, 60);
  await expect(log(page)).toBeEmpty();

  await button(page, "Get it back").click();
  await expect(page.getByRole("status", { name: "Other futures" })).toContainText("1 input from 0 s on");
  await timeline(page).press("End");
  await expect(log(page)).toContainText("alarm 20");
});

test("live variables, answers and players reach the graph, and outlast a restart as they should", async ({ page }) => {
  const nodes = {
    low: ["watch", { if: x("who.hp < 30 && isNight()"), each: "player" }],
    tell: say("${who} is down to ${who.hp}"),
    gone: ["on", { event: "entityRemoved" }],
    bye: say("${who} left"),
  };
  const declared = {
    variables: { hp: { type: "int", per: "entity", value: 100 } },
    queries: [{ name: "isNight", returns: "bool" }],
  };
  await openDocument(page, file(declared, placed(graph(nodes, "low.rose > tell", "gone > bye"))));
  for (let added = 0; added < 3; added++) await button(page, "Add player").click();
  await expect(button(page, "Add player")).toBeDisabled();
  await page.getByRole("checkbox", { name: "isNight()" }).check();
  await enter(page, "B.hp", "1.5");
  await expect(page.getByText("B.hp must be a whole number, not 1.5.")).toBeVisible();
  await variable(page, "B.hp").clear();
  await variable(page, "B.hp").pressSequentially("25\n");
  await button(page, "Connection of D").click();
  await button(page, "Leave the game").click();
  await expect(log(page)).toHaveText(/^[\d.\s]+B is down to 25[\d.\s]+D left$/);

  await button(page, "Restart").click();
  await expect(variable(page, "B.hp")).toHaveValue("100");
  await expect(page.getByRole("button", { name: /^Control / })).toHaveText(["A", "B", "C"]);
  await expect(page.getByRole("checkbox", { name: "isNight()" })).toBeChecked();
});

test("players who leave and come back never stand inside one another", async ({ page }) => {
  const nodes = {
    came: ["on", { event: "entityAdded" }],
    tell: say("${who} near ${players().filter(p => distance(p, who) < 32).length}"),
  };
  const spawns = [0, 200].map((east) => ({ position: [east, 0, 36] }));
  await openDocument(page, file({ scene: { spawns } }, placed(graph(nodes, "came > tell"))));
  for (let added = 0; added < 3; added++) await button(page, "Add player").click();
  for (const id of ["A", "C"]) {
    await button(page, `Connection of ${id}`).click();
    await button(page, "Leave the game").click();
    await button(page, "Add player").click();
  }
  await expect(log(page).locator(".log-row")).toContainText(Array.from("ABCDAC", (id) => `${id} near 1`));
});

test("a typed time is gone to, past the end of the recording or within it", async ({ page }) => {
  const goTo = async (text: string) => {
    await page.getByTitle("Go to a time").click();
    await enter(page, "Go to a time", text);
    return gameTime(page);
  };
  await openDocument(page, ALARM);
  expect(await goTo("10:40.1")).toBe(640.1);
  await button(page, "noise").click();
  expect(await goTo("11min")).toBe(660);
  await expect(log(page)).toContainText(/10:41.10\s*alarm 1,/);
  expect(await goTo("641")).toBe(641);
  await expect(log(page)).toBeEmpty();
  expect(await goTo("1e9")).toBe(641);
  await expect(page.getByText("at most an hour past the end")).toBeVisible();
});

test("a hidden tab pauses, with no burst on return", async ({ page }) => {
  await page.clock.install();
  await openDocument(
    page,
    file({}, placed(graph({ beat: ["every", { seconds: 30 }], tell: say("beat") }, "beat > tell"))),
  );
  const setHidden = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await playFor(page, 0.1);
  await setHidden(true);
  const hiddenAt = await gameTime(page);
  await page.clock.runFor(2000);
  await page.clock.fastForward(60_000);
  expect(await gameTime(page)).toBe(hiddenAt);
  await setHidden(false);
  await playFor(page, 0.1);
  await expect(log(page)).toBeEmpty();
});

test("an endless loop or a flood leaves the page usable", async ({ page }) => {
  const nodes = { beat: ["every", { seconds: 0.001 }], round: ["branch", { if: true }], tell: say("again") };
  await openDocument(page, file({}, placed(graph(nodes, "beat > round.true > tell > round"))));
  await expect(preview(page).getByRole("alert")).toContainText("One tick has too much to do");
  await expect(log(page).locator(".log-row")).toHaveCount(200);
  await timeline(page).press("Home");
  await expect(log(page)).toBeEmpty();
});
