import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { canvas, card, centreOf, drag, grip } from "./canvas-helpers.ts";
import { ALARM, button, enter, log, placed, select, withoutWebGL } from "./preview-helpers.ts";
import {
  currentDocument,
  NEW_UID,
  inspector,
  openDocument,
  showDock,
  typeExpression,
  waitUntilChecked,
} from "./shell-helpers.ts";

test.beforeEach(({ page }) => withoutWebGL(page));

const box = (page: Page, name: string) => inspector(page).getByRole("textbox", { name, exact: true });
const nodeOf = async (page: Page, id: string) =>
  (await currentDocument(page)).graphs[0].nodes.find((node) => node.id === id);

async function find(page: Page, text: string) {
  await button(page, "Find").click();
  await page.getByRole("dialog").getByRole("combobox").fill(text);
  await page.keyboard.press("Enter");
}

test("an expression completes, marks its mistake, keeps the last good program running, and is one undo", async ({
  page,
}) => {
  await openDocument(page, ALARM);
  await select(page, "tally");
  await typeExpression(box(page, "value"), "alarms + ");
  await page.keyboard.type("lou");
  await expect(page.getByRole("option", { name: /^loudness/ })).toContainText("float");
  await page.keyboard.type("dnes");
  await expect(inspector(page).locator(".cm-lintRange")).toHaveText("loudnes");

  await button(page, "noise").click();
  await expect(log(page)).toContainText("alarm 1,");
  await showDock(page, "Problems");
  await page.getByRole("region", { name: "Dock" }).getByRole("button", { name: 'Change to "loudness"' }).click();
  await expect(box(page, "value")).toHaveText("alarms + loudness");
  await expect(page.getByText("No problems.")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+Z");
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await currentDocument(page)).toEqual(ALARM);
  await page.keyboard.press("ControlOrMeta+Y");
  await expect(box(page, "value")).toHaveText("alarms + loudnes");
});

test("the Compiled tab follows edits, and moving a node compiles nothing", async ({ page }) => {
  await openDocument(
    page,
    file({}, placed(graph({ beat: ["every", { seconds: 2 }], ding: ["sound", { sound: "beep" }] }, "beat > ding"))),
  );
  await showDock(page, "Compiled");
  await select(page, "beat");
  await box(page, "seconds").fill("250ms");
  await expect(page.getByRole("list", { name: "Conditional events" })).toHaveText(/beat true 0.25 s yes/);
  await page.getByRole("button", { name: /^Playback events/ }).click();
  await expect(page.getByRole("list", { name: "Playback events" })).toHaveText(/1 sound sound: beep/);
  await button(page, "Code").click();
  await expect(page.getByRole("list", { name: "Generated code" })).toContainText("function(");

  await waitUntilChecked(page);
  const checks = await page.locator("[data-checking]").evaluateHandle((toolbar) => {
    const seen: MutationRecord[] = [];
    new MutationObserver((records) => seen.push(...records)).observe(toolbar, { attributeFilter: ["data-checking"] });
    return seen;
  });
  const from = await grip(page, "ding");
  await drag(page, from, { x: from.x + 60, y: from.y + 40 });
  expect((await nodeOf(page, "ding")).at).not.toEqual([300, 0]);
  expect(await checks.evaluate((seen) => seen.length)).toBe(0);
});

const EVERY_FIELD = file(
  { variables: { hp: 1 } },
  placed(
    graph(
      { make: ["spawn", { tags: ["a"] }], dim: ["fade", {}], write: ["set", { variable: "hp", value: x("hp") }] },
      "",
    ),
  ),
);

test("each kind of field takes its value, and no shortcut fires while typing in it", async ({ page }) => {
  await openDocument(page, EVERY_FIELD);
  const pressShortcuts = async () => {
    for (const key of [
      "b",
      "m",
      "Shift+A",
      "?",
      "Shift+Backspace",
      "Home",
      "Delete",
      "ControlOrMeta+D",
      "ControlOrMeta+A",
      "ControlOrMeta+Backspace",
    ])
      await page.keyboard.press(key);
  };
  await select(page, "make");
  for (const [name, text] of [
    ["position y", "-8"],
    ["id", "bob"],
    ["Note", "why"],
    ["Node id", "make"],
  ]) {
    await box(page, name).click();
    await pressShortcuts();
    await page.keyboard.type(text);
  }
  await inspector(page).getByRole("button", { name: "tags", exact: true }).click();
  await button(page, "Add a member").click();
  await page.getByRole("combobox", { name: "tags 2" }).click();
  await page.keyboard.type("b\n");
  await expect(page.getByRole("combobox", { name: "tags 2" })).toBeFocused();
  await page.keyboard.press("Escape");

  await select(page, "dim");
  await box(page, "color").fill("ff8800");
  await inspector(page).getByRole("combobox", { name: "direction" }).selectOption("out");
  await inspector(page).getByRole("checkbox", { name: "stay" }).check();
  await box(page, "hold").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("2 * hp");
  await box(page, "seconds").press("ArrowUp");
  await button(page, "Compute seconds").click();

  await select(page, "write");
  await box(page, "value").click();
  await pressShortcuts();
  await page.keyboard.type("3");
  await inspector(page).getByRole("combobox", { name: "variable" }).click();
  await page.keyboard.type("ammo");
  await page.getByRole("option", { name: 'Create "ammo" int' }).click();

  const { graphs, variables } = await currentDocument(page);
  expect(variables[1]).toEqual({ name: "ammo", type: "int", uid: NEW_UID });
  expect(graphs[0].nodes.map(({ id, fields, muted }) => [id, fields, muted])).toEqual([
    ["make", { tags: ["a", "b"], position: [0, -8, 0], id: "bob" }, undefined],
    ["dim", { color: "#ff8800", direction: "out", stay: true, hold: x("2 * hp"), seconds: x("1.1") }, undefined],
    ["write", { variable: "ammo", value: x("3") }, undefined],
  ]);
  await button(page, "Undo: Set variable").click();
  expect((await currentDocument(page)).variables).toHaveLength(1);
});

test("typing ${ in plain text puts a value there", async ({ page }) => {
  await openDocument(page, file({}, placed(graph({ go: ["start"], tell: ["log", { text: "Hello" }] }, "go > tell"))));
  await select(page, "tell");
  await box(page, "text").selectText();
  await page.keyboard.type("`a` costs $${1 + 2} now");
  await expect(log(page)).toContainText("`a` costs $3 now");
  await button(page, "Undo: Set text").click();
  expect((await nodeOf(page, "tell")).fields).toEqual({ text: "Hello" });
});

test("the project panel declares, renames with every use, and leads to each of them", async ({ page }) => {
  await openDocument(page, ALARM);
  await page.getByRole("tab", { name: "Project" }).click();
  const project = page.getByRole("list", { name: "Project" });
  await project.getByRole("button", { name: /^alarms/ }).click();
  await box(page, "Variable name").fill("who");
  await page.keyboard.press("Enter");
  await expect(inspector(page).getByRole("alert")).toContainText("already has a meaning");
  await box(page, "Variable name").fill("bells");
  await page.keyboard.press("Enter");
  const usages = inspector(page).getByRole("list", { name: "Usages" });
  await expect(usages.getByRole("button")).toHaveText([/tally writes/, /tally reads/, /tell reads/]);
  await usages.getByRole("button", { name: /^tell/ }).click();
  await expect(box(page, "text")).toContainText("alarm ${bells}");

  await button(page, "New event").click();
  await expect(box(page, "Event name")).toBeFocused();
  await page.keyboard.type("boom\n");
  await button(page, "Add argument").click();
  await inspector(page).getByRole("button", { name: "Add a handler" }).click();
  await expect(card(page, "onBoom")).toBeInViewport();
  expect((await currentDocument(page)).events[1]).toEqual({
    name: "boom",
    args: { amount: "float" },
    uid: NEW_UID,
    uids: { amount: NEW_UID },
  });
  await project.getByRole("button", { name: /^boom/ }).click();
  await button(page, "Remove argument").click();
  expect((await currentDocument(page)).events[1]).toEqual({ name: "boom", uid: NEW_UID });

  await find(page, "loudness > 0.5");
  await expect(box(page, "Node id")).toHaveValue("loud");
  await page.getByRole("tab", { name: "Outline" }).click();
  await page.getByRole("button", { name: "then wait 1 s" }).click();
  await page.keyboard.press("F2");
  await page.keyboard.type("cord\nm");
  await expect(card(page, "cord")).toHaveClass(/selected/);
  expect((await nodeOf(page, "cord")).muted).toBe(true);
  await box(page, "Node id").fill("wick");
  await select(page, "loud");
  await expect(card(page, "wick")).toBeVisible();

  await page.keyboard.press("ControlOrMeta+K");
  await page.keyboard.type("new subgraph\n");
  await expect(box(page, "Graph name")).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(card(page, "wick")).toBeVisible();
});

test("tags are listed and renamed with their uses, and a file says what the game supplies", async ({ page }) => {
  const nodes = { go: ["start"], tell: say('${tagged("guard").length} ${tagged("bat").length}') };
  const scene = { props: [{ id: "elder", tags: ["guard"] }] };
  await openDocument(page, file({ scene }, placed(graph(nodes, "go > tell"))));
  await page.getByRole("tab", { name: "Project" }).click();
  await button(page, "guard 2 uses").click();
  const uses = inspector(page).getByRole("list", { name: "Usages" });
  await expect(uses).toContainText('the prop "elder"');
  await enter(page, "Tag name", "bat");
  await expect(inspector(page).getByRole("alert")).toContainText('"bat" is taken');
  await enter(page, "Tag name", "sentry");
  await expect(button(page, "sentry 2 uses")).toHaveAttribute("aria-current", "true");
  await expect(uses).toContainText("tell reads");

  await showDock(page, "Problems");
  await button(page, "The game supplies it").click();
  await expect(page.getByText("No problems.")).toBeVisible();
  expect(await currentDocument(page)).toMatchObject({
    scene: { props: [{ tags: ["sentry"] }] },
    tagUids: { sentry: "guard" },
    supplied: { tags: ["bat"] },
  });
  await button(page, "bat 2 uses").click();
  await inspector(page).getByRole("checkbox", { name: "from the game" }).uncheck();
  expect((await currentDocument(page)).supplied).toBeUndefined();
});

test("Shift+Space maximises the canvas about its middle, whichever button was last clicked", async ({ page }) => {
  await openDocument(page, ALARM);
  const offCentre = async () => Math.round((await grip(page, "loud")).x - (await centreOf(canvas(page))).x);
  const before = await offCentre();
  await button(page, "Snap to grid").click();
  await page.keyboard.press("Shift+Space");
  await expect(page.getByRole("main")).toHaveAttribute("data-maximised", "canvas");
  await expect(button(page, "Snap to grid")).toHaveAttribute("aria-pressed", "false");
  await expect.poll(async () => Math.abs((await offCentre()) - before)).toBeLessThan(2);
});

test("axe finds nothing serious in either look", async ({ page }) => {
  const expectAccessible = async (within = "body") => {
    const { violations } = await new AxeBuilder({ page }).include(within).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
  };
  await openDocument(page, EVERY_FIELD);
  await button(page, "Pause").click();
  await select(page, "dim");
  await expectAccessible();

  await button(page, "Switch between dark and light").click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await select(page, "write");
  await typeExpression(box(page, "value"), "hp + nope");
  await waitUntilChecked(page);
  await page.getByRole("tab", { name: "Project" }).click();
  await expectAccessible();
  for (const dialog of ["Keyboard shortcuts", "Command palette", "Examples"]) {
    await button(page, dialog).click();
    await expectAccessible('[role="dialog"]');
    await page.keyboard.press("Escape");
  }
});
