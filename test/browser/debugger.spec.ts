import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { file, filesIn, graph, say, x } from "../runtime/graphs.ts";
import { card, setField } from "./canvas-helpers.ts";
import {
  ALARM,
  button,
  enter,
  gameTime,
  log,
  placed,
  playFor,
  preview,
  select,
  timeline,
  withoutWebGL,
} from "./preview-helpers.ts";
import { exportedText, openDocument, showDock } from "./shell-helpers.ts";

test.beforeEach(({ page }) => withoutWebGL(page));

const panel = (page: Page, name: string) => page.getByRole("tabpanel", { name });

test("why names the branch that stopped a signal, then the wait, then the chain that fired", async ({ page }) => {
  await openDocument(page, ALARM);
  await button(page, "Pause").click();
  await showDock(page, "Pending");
  await select(page, "tell");
  await page.keyboard.press("y");
  const why = panel(page, "Why");
  await expect(why).toContainText("heard is waiting for noise, which has not come yet");

  await enter(page, "loudness of noise", "0.4");
  await button(page, "noise").click();
  await expect(why).toContainText("loud found “loudness > 0.5” false loudness = 0.4");

  await enter(page, "loudness of noise", "0.9");
  await button(page, "noise").click();
  await expect(why).toContainText("A signal is due in 1 s, unless a fault stops it.");
  await expect(why).toContainText("fuse is holding a signal (for A, due in 1 s)");
  await expect(card(page, "fuse")).toContainText("1.0 s");
  await showDock(page, "Pending");
  await expect(page.getByRole("row", { name: /fuse/ }).getByRole("cell")).toHaveText([
    "fuse",
    "wait 1 s",
    "A",
    "1.0 s",
  ]);

  const before = await gameTime(page);
  await page.keyboard.press("F10");
  await expect(log(page)).toContainText("alarm 1");
  expect((await gameTime(page)) - before).toBeCloseTo(1, 1);
  await showDock(page, "Why");
  await expect(why.getByRole("list", { name: "What fired it" }).getByRole("listitem")).toContainText([
    "The game raised noise for A loudness = 0.9",
    "fuse waited 1 s",
    "tell ran",
  ]);
  const { violations } = await new AxeBuilder({ page }).include(".preview").include(".why").analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
});

test("why follows a flashbang through its fuse, and says who was left out", async ({ page }) => {
  await openDocument(page, filesIn("examples").flashbang);
  await button(page, "Pause").click();
  await button(page, "Add player").click();
  await button(page, "fire").click();
  await page.keyboard.press("ControlOrMeta+F");
  await page.keyboard.type("whiteOut\n");
  await showDock(page, "Why");
  await expect(panel(page, "Why")).toContainText("A signal is due in 1.5 s, unless victims or a fault stops it.");
  await page.keyboard.press("F10");
  await page.getByRole("combobox", { name: "Whose signals" }).selectOption("B");
  await expect(panel(page, "Why")).toContainText("victims left B out list = (A)");
});

test("a stop outlasts an edit and errors, can be saved as a test, and is gone on from with nothing lost", async ({
  page,
}) => {
  const nodes = {
    heard: ["on", { event: "noise", if: x("loudness > 0.5") }],
    tally: ["set", { variable: "alarms", value: x("alarms + 1") }],
    tell: say("alarm ${alarms}"),
  };
  const stopped = preview(page).getByRole("status", { name: "Stopped" });
  await openDocument(page, { ...ALARM, graphs: [placed(graph(nodes, "heard > tally > tell"))] });
  for (const loudness of ["0.2", "1", "2"]) {
    await playFor(page, 0.1);
    await enter(page, "loudness of noise", loudness);
    await button(page, "noise").click();
  }
  await timeline(page).press("Home");
  await select(page, "heard");
  await page.keyboard.press("F9");
  await button(page, "Play").click();
  await expect(stopped).toContainText("heard, which turns the event down because “loudness > 0.5” is false");
  await page.keyboard.press("F9");
  for (const id of ["heard", "tally", "tell"]) {
    await button(page, "Forward to the next node").click();
    await expect(stopped).toContainText(new RegExp(`${id} who = A loudness = 1`));
  }

  await showDock(page, "Compiled");
  await setField(page, "tally", "value", "alarms +");
  await expect(panel(page, "Compiled")).toContainText("this is its last version that had none");
  await setField(page, "tally", "value", "alarms + 10");
  await expect(preview(page).getByRole("textbox", { name: "alarms" })).toHaveValue("10");
  await expect(panel(page, "Compiled")).not.toContainText("last version");
  await expect(stopped).toContainText("tell who = A loudness = 1");

  await showDock(page, "Tests");
  await button(page, "Save as test").click();
  await expect(panel(page, "Tests")).toContainText("1 output");
  await button(page, "Continue").click();
  await expect(log(page).locator(".log-row")).toHaveText([/alarm 10/, /alarm 20/]);
});

test("a recording with a skipped input is not saved as a test", async ({ page }) => {
  const nodes = { go: ["start"], make: ["spawn", { id: "crate", tags: ["box"] }] };
  await openDocument(page, file({ events: { poke: {} } }, placed(graph(nodes, "go > make"))));
  await preview(page).getByRole("combobox", { name: "who" }).selectOption("crate");
  await button(page, "poke").click();
  await setField(page, "make", "id", "barrel");
  await expect(preview(page)).toContainText("1 input no longer fits");
  await showDock(page, "Tests");
  await button(page, "Save as test").click();
  await expect(page.getByText(/The test was not saved.*raised poke for crate.*no longer fits/)).toBeVisible();
  await expect(page.getByRole("list", { name: "Tests" })).toHaveCount(0);
});

test("a breakpoint with a condition stops in mid-chain and shows the signal", async ({ page }) => {
  await openDocument(page, ALARM);
  await select(page, "tell");
  await page.keyboard.press("F9");
  await showDock(page, "Breakpoints");
  await page.getByRole("textbox", { name: "Condition for stopping at tell" }).fill("loudness > 2");
  await button(page, "noise").click();
  await enter(page, "loudness of noise", "3");
  await button(page, "noise").click();

  await expect(preview(page).getByRole("status", { name: "Stopped" })).toContainText("tell who = A loudness = 3");
  await expect(preview(page).getByRole("textbox", { name: "alarms" })).toHaveValue("2");
  await expect(log(page).locator(".log-row")).toHaveText([/alarm 1/]);
  await button(page, "Continue").click();
  await expect(log(page).locator(".log-row")).toHaveText([/alarm 1/, /alarm 2/]);
});

test("a breakpoint in the first tick stops a restart, and no player is lost", async ({ page }) => {
  await openDocument(page, file({}, placed(graph({ go: ["start"], tell: say("begun") }, "go > tell"))));
  await button(page, "Add player").click();
  await select(page, "tell");
  await page.keyboard.press("F9");
  for (let restarts = 0; restarts < 2; restarts++) {
    await button(page, "Restart").click();
    await expect(log(page)).toBeEmpty();
    expect(await gameTime(page)).toBe(0);
  }
  await button(page, "Continue").click();
  await expect(log(page)).toContainText("begun");
  await expect(page.getByRole("button", { name: /^Control / })).toHaveText(["A", "B"]);
});

test("a recording passes on the command line, and fails there and here after a change", async ({ page }, info) => {
  const commandLine = async () => {
    const path = info.outputPath("run.cuewire.json");
    writeFileSync(path, await exportedText(page));
    return spawnSync(process.execPath, ["--import", "tsx", "src/cli/main.ts", "test", path], { encoding: "utf8" });
  };
  await openDocument(page, ALARM);
  await button(page, "Add player").click();
  await button(page, "noise").click();
  await expect(log(page)).toContainText("alarm 1");
  const firedAt = Number(await log(page).getByRole("button").innerText());
  await showDock(page, "Tests");
  await button(page, "Save as test").click();
  await expect(panel(page, "Tests")).toContainText("1 passed, 0 failed");
  expect(await commandLine()).toMatchObject({ status: 0, stdout: expect.stringContaining("1 passed") });

  await setField(page, "fuse", "seconds", "0.5");
  await expect(panel(page, "Tests")).toContainText("0 passed, 1 failed");
  expect(await commandLine()).toMatchObject({ status: 1, stdout: expect.stringContaining("Output 1 differs") });
  await button(page, "Go to the first difference").click();
  await expect.poll(() => gameTime(page)).toBeCloseTo(firedAt - 0.5, 1);
  await button(page, "Accept the new outputs").click();
  await expect(panel(page, "Tests")).toContainText("1 passed, 0 failed");
});
