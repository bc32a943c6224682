import { expect, type Page, test } from "@playwright/test";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { addNode, canvas, card, drag, fitAll, graphOf, grip, onCanvas, setField, wire } from "./canvas-helpers.ts";
import { ALARM, button, enter, log, placed, preview, select, withoutWebGL, playFor } from "./preview-helpers.ts";
import { currentDocument, inspector, notices, openDocument, showDock, waitUntilChecked } from "./shell-helpers.ts";

test.beforeEach(({ page }) => withoutWebGL(page));

const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const fieldsOf = async (page: Page, id: string) => (await graphOf(page)).nodes.find((node) => node.id === id).fields;

async function typeOnCard(page: Page, id: string, field: string, text: string) {
  await card(page, id).locator(`[data-field="${field}"]`).click();
  await page.keyboard.type(text);
}

const TYPED = file(
  { variables: { lives: 3 } },
  placed(
    graph(
      {
        beat: ["every"],
        check: ["branch", { if: true }],
        dim: ["fade"],
        tell: ["hudText", { text: "Hello" }],
        wait: ["delay"],
      },
      "beat > check.true > dim > tell > wait",
    ),
  ),
);

test("what is typed replaces a card's value, and is what the file holds", async ({ page }) => {
  await openDocument(page, TYPED);
  await typeOnCard(page, "tell", "text", "Low health\n");
  await typeOnCard(page, "dim", "color", "#ff000080\n");
  await typeOnCard(page, "wait", "seconds", "5m\n");
  await typeOnCard(page, "beat", "seconds", "2,5\n");
  await typeOnCard(page, "beat", "seconds", "12o\n");
  await expect(notices(page)).toContainText('"12o" is not a number');
  await typeOnCard(page, "check", "if", "liv");
  await expect(page.getByRole("option", { name: /^lives/ })).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveText("lives");
  await page.keyboard.type(" > cap");
  await expect(page.getByRole("option", { name: /^clamp/ })).toBeVisible();
  await page.keyboard.press("Enter");
  expect((await graphOf(page)).nodes.map(({ fields }) => fields)).toEqual([
    { seconds: 2.5 },
    { if: x("lives > cap") },
    { color: "#ff000080" },
    { text: "Low health" },
    { seconds: 300 },
  ]);

  await test.step("F4 goes to the fix", async () => {
    await waitUntilChecked(page);
    await page.keyboard.press("F4");
    await expect(page.getByRole("region", { name: "Dock" }).locator(".fix").first()).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(page.getByText("No problems.")).toBeVisible();
  });

  await test.step("Undo in a name field takes back the rename", async () => {
    await inspector(page).getByRole("textbox", { name: "Node id" }).fill("guard");
    await page.keyboard.press("Enter");
    await box(page, "Node id").press("ControlOrMeta+Z");
    await expect(card(page, "check")).toBeVisible();
  });

  await test.step("F8 works from a list", async () => {
    await page.getByRole("combobox", { name: "Speed" }).press("F8");
    await expect(button(page, "Play")).toBeVisible();
    await page.getByRole("listbox", { name: "Nodes" }).press("F8");
    await expect(button(page, "Pause")).toBeVisible();
  });
});

test("an input method composes in every kind of field, and its keys are its own", async ({ page }) => {
  await openDocument(page, TYPED);
  const cdp = await page.context().newCDPSession(page);
  const compose = async (reading: string, result: string) => {
    await cdp.send("Input.imeSetComposition", { text: reading, selectionStart: 1, selectionEnd: 1 });
    for (const key of ["Enter", "Escape"])
      await cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode: 229 });
    await cdp.send("Input.insertText", { text: result });
  };
  for (const [id, field, reading, result, value] of [
    ["tell", "text", "きけん", "危険", "危険"],
    ["wait", "seconds", "じゅうに", "１２", 12],
    ["check", "if", "いのち", "命", x("命")],
  ] as const) {
    await typeOnCard(page, id, field, "");
    await compose(reading, result);
    await expect(page.getByRole("dialog")).toBeVisible();
    await expect.poll(() => fieldsOf(page, id)).toEqual({ [field]: value });
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await setField(page, "check", "if", "true");
  await box(page, "Node id").selectText();
  await compose("もん", "門");
  await expect(card(page, "check")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(card(page, "門")).toBeVisible();
});

test("a slip in a map field leaves a file that opens, and the map leads to a prop's problem", async ({ page }) => {
  const props = [{ id: "crate", size: [48, 48, 48], values: { position: [0, 0, 24], weight: 3 } }];
  await openDocument(page, file({ scene: { props, spawns: [{ position: [-160, 0, 36] }] } }, graph({})));
  const scene = async () => (await currentDocument(page)).scene;
  const typeIn = async (name: string, text: string) => {
    await box(page, name).click();
    await page.keyboard.type(text);
  };
  await page.keyboard.press("F4");
  await expect(page.getByRole("group", { name: "Settings of Prop crate" })).toContainText("weight");

  await typeIn("Height", "12o");
  await expect(box(page, "Height")).toHaveAttribute("aria-invalid", "true");
  expect((await scene()).props).toEqual(props);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("0");
  await typeIn("X", "96,5");
  await typeIn("Y", "5m");
  await typeIn("Colour", "red\n");
  expect((await scene()).props).toEqual([
    { id: "crate", size: [48, 48, 120], values: { position: [96.5, 0, 60], weight: 3 } },
  ]);
  await button(page, "Spawn point 1").press("Enter");
  await typeIn("Facing", "90°");
  expect((await scene()).spawns[0].angles).toEqual([0, 90, 0]);
});

test("a State that is added or dragged over nodes takes them in, as one undo", async ({ page }) => {
  await openDocument(
    page,
    file(
      {},
      {
        name: "main",
        nodes: [
          { id: "a", type: "start", at: [0, 0] },
          { id: "b", type: "start", at: [0, 420] },
        ],
      },
    ),
  );
  const states = async () => (await graphOf(page)).nodes.map(({ state }) => state);
  const [corner, a, b] = [await onCanvas(page, 0, 0), await grip(page, "a"), await grip(page, "b")];
  const id = await addNode(page, "State", [a.x - corner.x - 380, a.y - corner.y - 40]);
  expect(await states()).toEqual([id, undefined, undefined]);
  const from = await grip(page, id);
  await drag(page, from, { x: from.x, y: from.y + b.y - a.y - 140 });
  expect(await states()).toEqual([id, id, undefined]);
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await states()).toEqual([id, undefined, undefined]);
});

test("no key changes a graph that is out of sight", async ({ page }) => {
  await openDocument(page, { ...ALARM, graphs: [...ALARM.graphs, { name: "other" }] });
  const ids = async () => (await graphOf(page)).nodes.map(({ id }) => id);
  const all = await ids();
  const panAway = async () => {
    await canvas(page).hover();
    await page.mouse.wheel(4000, 0);
    await expect(card(page, "heard")).not.toBeInViewport();
  };
  await select(page, "tell");
  await page.keyboard.press("ControlOrMeta+C");
  await page.keyboard.press("Shift+P");
  for (const key of ["Backspace", "ControlOrMeta+X", "ControlOrMeta+V"]) await page.keyboard.press(key);
  expect(await ids()).toEqual(all);
  await page.keyboard.press("Shift+P");

  for (const key of ["ControlOrMeta+X", "Backspace"]) {
    await panAway();
    await page.keyboard.press(key);
    await expect(card(page, "tell")).toBeInViewport();
    expect(await ids()).toEqual(all);
  }
  await page.keyboard.press("Backspace");
  expect(await ids()).not.toContain("tell");

  await panAway();
  await button(page, "other").click();
  await page.keyboard.press("Shift+P");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(page.getByRole("main")).not.toHaveAttribute("data-maximised");
  await expect(card(page, "tell")).toBeInViewport();
});

test("a wait that is wired from a zone is each player's own, and a variable becomes one for each", async ({ page }) => {
  const nodes = {
    pit: ["zone", { zone: "pit" }],
    hold: ["delay", { seconds: 2 }],
    shut: ["delay", { seconds: 3 }],
    score: ["set", { variable: "gold", value: x("gold + min(gold, 5)") }],
  };
  const scene = { zones: [{ name: "pit", center: [0, 0, 0], radius: 64 }] };
  await openDocument(
    page,
    file({ scene, variables: { gold: 0 } }, placed(graph(nodes, "pit.enter > hold > score", "pit.exit > shut"))),
  );
  await fitAll(page);
  await expect(card(page, "hold")).toContainText("shared");
  await wire(page, "pit.exit", "hold.cancel");
  await expect(card(page, "hold")).toContainText("separate by who");
  await expect(card(page, "hold")).not.toContainText("shared");

  await wire(page, "pit.enter", "shut.cancel");
  await expect(card(page, "shut")).toContainText("one player can cancel another's");
  await showDock(page, "Problems");
  await button(page, "Keep one for each player").click();
  await expect(card(page, "shut")).toContainText("separate by who");

  await page.getByRole("tab", { name: "Project" }).click();
  await page.getByRole("button", { name: /^gold/ }).click();
  await inspector(page).getByRole("checkbox", { name: "per entity" }).check();
  await button(page, "Change it to who.gold").click();
  await expect(page.getByText("No problems.")).toBeVisible();
  expect((await currentDocument(page)).graphs[0].nodes[3].fields.value).toEqual(x("who.gold + min(who.gold, 5)"));
});

test("a key follows its event's new name, and another can be bound", async ({ page }) => {
  const nodes = { used: ["on", { event: "use" }], tell: say("down"), ended: ["on", { event: "stop" }], end: say("up") };
  await openDocument(page, file({ events: { use: {}, stop: {} } }, placed(graph(nodes, "used > tell", "ended > end"))));
  await page.getByRole("tab", { name: "Project" }).click();
  await page.getByRole("list", { name: "Project" }).getByRole("button", { name: /^use/ }).click();
  await enter(page, "Event name", "poke");
  await expect(preview(page)).toContainText("E poke");
  await button(page, "Add a key").click();
  await inspector(page).getByRole("group", { name: "Key F" }).getByRole("combobox", { name: "release" }).click();
  await page.getByRole("option", { name: "stop" }).click();
  await waitUntilChecked(page);
  // The keys are those of the version that is shown, so the replay must have caught up.
  await playFor(page, 0.1);
  await page.getByRole("region", { name: "Player 1", exact: true }).focus();
  for (const key of ["e", "f"]) await page.keyboard.press(key);
  await expect(log(page)).toHaveText(/down.*down.*up/);
});
