import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { addNode, canvas, card, port, wire } from "./canvas-helpers.ts";
import { button, enter, log, placed, preview, select, withoutWebGL } from "./preview-helpers.ts";
import {
  currentDocument,
  inspector,
  openDocument,
  openEmpty,
  showDock,
  typeExpression,
  waitUntilChecked,
} from "./shell-helpers.ts";

test.use({ viewport: { width: 1366, height: 768 } });
test.beforeEach(({ page }) => withoutWebGL(page));

const picker = (page: Page) => page.getByRole("combobox", { name: "Copy shown" });
const onMap = (page: Page, name: string) =>
  page.getByRole("group", { name: "Floor plan" }).getByRole("button", { name, exact: true });
const dock = (page: Page) => page.getByRole("region", { name: "Dock" });

async function goTo(page: Page, seconds: number) {
  await page.getByTitle("Go to a time").click();
  await page.keyboard.insertText(String(seconds));
  await page.keyboard.press("Enter");
}

test("a behaviour is made for a tag, and its settings are set on its props, linked on the map and given by a Spawn", async ({
  page,
}) => {
  await openEmpty(page);
  await button(page, "Add a graph").click();
  await page.getByRole("menuitem", { name: "Behaviour…" }).click();
  await page.keyboard.press("Enter");
  await expect(button(page, "Create")).toBeDisabled();
  await page.getByRole("textbox", { name: "Tag" }).fill(" guard ");
  await page.keyboard.press("Enter");
  await expect(picker(page)).toHaveText("1 copy");

  await button(page, "Add variable").click();
  await page.keyboard.insertText("friend");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "type of friend" }).selectOption("entity");
  const start = await addNode(page, "Start", [60, 120]);
  const tell = await addNode(page, "Log", [400, 120]);
  await wire(page, `${start}.out`, `${tell}.in`);
  await button(page, "Compute text").click();
  await typeExpression(inspector(page).getByRole("textbox", { name: "text" }), "`${self} ${patience} ${friend}`");
  await inspector(page).getByRole("button", { name: 'Create variable "patience" in this behaviour' }).click();
  await expect(log(page)).toContainText("guard1 0 none");
  await page.getByRole("tab", { name: "Project" }).click();
  await expect(page.getByRole("list", { name: "Project" })).toContainText(
    /Behaviours\s*guard each guard\s*friend entity\s*patience float/,
  );

  await page.getByRole("navigation", { name: "Graphs" }).getByRole("button", { name: "main" }).click();
  await expect(picker(page)).toHaveCount(0);
  const first = await addNode(page, "Start", [60, 120]);
  const spawn = await addNode(page, "Spawn", [400, 120]);
  await wire(page, `${first}.out`, `${spawn}.in`);
  await expect(card(page, spawn).getByRole("button", { name: "Add setting" })).toHaveCount(0);
  await inspector(page).getByRole("button", { name: "tags", exact: true }).click();
  await page.getByRole("combobox", { name: "tags 1" }).click();
  await page.getByRole("option", { name: "guard", exact: true }).click();
  await page.keyboard.press("Escape");
  await card(page, spawn).getByRole("button", { name: "Add setting" }).click();
  await page.getByRole("menuitem", { name: /^patience/ }).click();
  await inspector(page).getByRole("textbox", { name: "patience" }).fill("9");
  await expect(log(page)).toContainText(/guard\d 9 none/);

  await page.getByRole("banner").getByText("Play", { exact: true }).click();
  await button(page, "Map").click();
  await button(page, "Place a prop").click();
  await page.getByRole("group", { name: "Floor plan" }).click({ position: { x: 160, y: 120 } });
  const settings = page.getByRole("group", { name: /^Settings of/ });
  await expect(settings).not.toContainText("patience");
  await onMap(page, "Prop guard1").click();
  await enter(page, "patience", "4");
  await button(page, "Pick friend on the map").click();
  await page.keyboard.press("Escape");
  await expect(onMap(page, "Link to crate")).toHaveCount(0);
  await button(page, "Pick friend on the map").click();
  await onMap(page, "Link to crate").click();
  await expect(page.getByRole("img", { name: "guard1.friend is crate" })).toHaveCount(1);
  await expect(log(page)).toContainText("guard1 4 crate");
  await button(page, "Reset patience").dblclick();
  await page.keyboard.press("Backspace");
  await expect(log(page)).toContainText("guard1 0 crate");
  await expect(card(page, spawn)).toHaveClass(/selected/);

  await settings.getByRole("button", { name: "Tags" }).click();
  await button(page, "Remove member 1").click();
  await page.keyboard.press("Escape");
  await expect(settings).toContainText("It sets friend, which none of its behaviours has.");
  await button(page, "Remove friend").click();
  expect(Object.keys((await currentDocument(page)).scene.props[0].values)).toEqual(["position"]);
});

test("a folded machine shows its copies, one of which is picked, asked about and stopped in", async ({ page }) => {
  const guards = JSON.parse(readFileSync("examples/guards.cuewire.json", "utf8"));
  guards.scene.spawns = [{ position: [-214, 96, 36] }];
  await openDocument(page, guards);
  await goTo(page, 1);
  await expect(canvas(page).locator("[data-node]")).toHaveCount(5);
  await expect(
    page.getByRole("img", { name: "From suspect to patrol: wait patience s, unless seen.value" }),
  ).toBeVisible();
  await expect(card(page, "suspect")).toContainText("1 of 2 in it");
  await expect(card(page, "patrol")).toContainText("1 of 2 in it");

  await button(page, "Map").click();
  await page.locator("[data-pickable=bob]").click();
  await expect(picker(page)).toHaveText("bob");
  await expect(card(page, "patrol")).toContainText("active");
  await expect(card(page, "suspect")).not.toContainText(/active|in it/);
  await picker(page).click();
  await page.getByRole("option", { name: "ada suspect" }).click();
  await select(page, "chase");
  await showDock(page, "Why");
  await expect(dock(page)).toContainText("ada’s chase has not been entered. A signal is due in 0.5 s");

  await dock(page).getByRole("button", { name: "ada’s stare" }).first().click();
  await expect(card(page, "stare")).toContainText("0.5 s");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(card(page, "stare")).toHaveCount(0);
  await page.keyboard.press("Home");
  await button(page, "Unfold the states").click();
  await page.keyboard.press("ControlOrMeta+F");
  await page.getByRole("dialog").getByRole("combobox").fill("onward");
  await page.getByRole("dialog").getByRole("option").first().click();
  await expect(card(page, "onward")).toHaveClass(/selected/);
  await page.keyboard.press("F9");
  await picker(page).click();
  await page.getByRole("option", { name: "All copies" }).click();
  await page.keyboard.press("F8");
  await expect(page.getByRole("status", { name: "Stopped" })).toContainText("Stopped at bob’s onward");
  await expect(picker(page)).toHaveText("bob");
  await showDock(page, "Pending");
});

test("an action is made to wait, ended by hand in the preview, saved as a test and given a stand-in", async ({
  page,
}) => {
  const nodes = { heard: ["on", { event: "knock" }], question: ["do", { action: "ask" }], tell: say("answered") };
  const queries = [{ name: "twice", args: { count: "int" }, returns: "int" }];
  const document = file(
    { events: { knock: {} }, actions: [{ name: "ask" }], queries },
    placed(graph({ ...nodes, sum: ["log", { text: x("twice(4)") }] }, "heard > question > tell", "heard > sum")),
  );
  await openDocument(page, document);
  await select(page, "heard");
  await expect(inspector(page).getByRole("checkbox", { name: "all" })).toHaveCount(0);
  await select(page, "question");
  await button(page, "Open action").click();
  await page.getByRole("checkbox", { name: "waits" }).check();
  await expect(port(page, "question.done", "output")).toHaveAccessibleName(/wired/);
  await enter(page, "Exit name", "failed");
  await expect(inspector(page).getByRole("alert")).toContainText("every such action has");
  await enter(page, "Exit name", "yes");
  await expect(port(page, "question.yes", "output")).toHaveAccessibleName(/wired/);
  await button(page, "Add exit").click();
  await button(page, "Add result").click();
  await expect(port(page, "question.result", "output")).toBeVisible();
  await waitUntilChecked(page);

  // No time passes, so the stand-in that comes later cannot end these calls first.
  await button(page, "Pause").click();
  await button(page, "knock").click();
  await button(page, "knock").click();
  const waiting = preview(page).getByRole("group", { name: "Waiting for the game" });
  await expect(waiting.getByRole("group")).toHaveCount(2);
  await showDock(page, "Pending");
  await dock(page).getByRole("button", { name: "fail" }).last().click();
  await waiting.getByRole("textbox").fill("3");
  await waiting.getByRole("button", { name: "yes" }).click();
  await expect(log(page)).toContainText("answered");
  await showDock(page, "Tests");
  await button(page, "Save as test").click();
  await expect(dock(page)).toContainText(/pass/i);
  expect((await currentDocument(page)).scenarios[0].inputs.slice(-2)).toMatchObject([
    { fail: "ask", of: "A", index: 1 },
    { finish: "ask", of: "A", exit: "yes", values: { result: 3 } },
  ]);

  await button(page, "Make a stand-in").click();
  await expect(card(page, "yes")).toBeVisible();
  await waitUntilChecked(page);
  await page.getByRole("tab", { name: "Project" }).click();
  await page.getByRole("button", { name: /^twice/ }).click();
  await typeExpression(inspector(page).getByRole("textbox", { name: "Stand-in" }), "2 * ");
  await page.keyboard.type("cou", { delay: 150 });
  await expect(page.getByRole("option", { name: /^count/ })).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(log(page)).toContainText(/ 8\d.*answered/);
  await showDock(page, "Problems");
  await expect(dock(page)).toContainText(/No problems/i);
});
