import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import {
  addNode,
  canvas,
  card,
  centreOf,
  chooseNode,
  drag,
  graphOf,
  onCanvas,
  openGraph,
  port,
  setField,
  wire,
  wiresOf,
} from "./canvas-helpers.ts";
import { currentDocument, NEW_UID, waitUntilChecked } from "./shell-helpers.ts";

const events = [{ name: "hit", args: { damage: "float", where: "vec3" } }];

test("nodes are added by double-click, right-click, Shift+A and the palette, and wired with the mouse", async ({
  page,
}) => {
  await openGraph(page, []);
  await addNode(page, "Start", [40, 60]);
  const right = await onCanvas(page, 360, 60);
  await page.mouse.click(right.x, right.y, { button: "right" });
  await page.keyboard.type("sleep");
  await page.keyboard.press("Enter");
  const third = await onCanvas(page, 680, 60);
  await page.mouse.move(third.x, third.y);
  await page.keyboard.press("Shift+A");
  await chooseNode(page, "Log");
  await wire(page, "start.out", "delay.in");
  await wire(page, "delay.out", "log.in");
  await setField(page, "delay", "seconds", "2.5");
  await expect(card(page, "delay")).toContainText("wait 2.5 s");

  await page.getByRole("button", { name: "Show all panes" }).click();
  const palette = page.getByRole("region", { name: "Palette" });
  await palette.getByRole("combobox").fill("if");
  const branch = palette.getByRole("option", { name: "Branch" });
  // Hovering waits for a picture to be drawn, and by then the smaller canvas has moved its view.
  await branch.hover();
  await drag(page, await centreOf(branch), await centreOf(canvas(page).locator('[data-wire="start.out>delay.in"]')));
  await expect(card(page, "branch")).toBeVisible();
  await palette.getByRole("combobox").fill("cooldown");
  await palette.getByRole("option", { name: "Cooldown" }).click();
  await expect(card(page, "cooldown")).toBeVisible();
  expect(await wiresOf(page)).toEqual(["start.out branch.in", "delay.out log.in", "branch.true delay.in"]);
});

test("a wire that cannot work says why, and one dropped on nothing offers what fits", async ({ page }) => {
  await openGraph(
    page,
    [
      { id: "hit", type: "on", at: [0, 0], fields: { event: "hit" } },
      { id: "wait", type: "delay", at: [400, 0] },
    ],
    [],
    { events },
  );
  await drag(
    page,
    await centreOf(port(page, "hit.where", "output")),
    await centreOf(port(page, "wait.seconds", "input")),
    false,
  );
  await expect(canvas(page).getByText("a vec3, which cannot become a float")).toBeVisible();
  await page.mouse.up();
  expect(await wiresOf(page)).toEqual([]);

  await drag(page, await centreOf(port(page, "hit.damage", "output")), await onCanvas(page, 500, 80));
  const search = page.getByRole("dialog", { name: "Add node" });
  await expect(search.getByRole("option", { name: "Branch" })).toBeVisible();
  await expect(search.getByRole("option", { name: "Start", exact: true })).toHaveCount(0);
  await chooseNode(page, "Branch");
  await drag(page, await centreOf(port(page, "hit.out", "output")), await centreOf(card(page, "wait")));
  expect(await wiresOf(page)).toEqual(["hit.damage branch.if", "hit.out wait.in"]);

  await wire(page, "hit.damage", "wait.seconds");
  await drag(page, await centreOf(port(page, "wait.seconds", "input")), await onCanvas(page, 100, 60));
  await port(page, "branch.if", "input").click({ modifiers: ["Alt"] });
  await page.keyboard.down("Control");
  await drag(page, await centreOf(port(page, "wait.in", "input")), await centreOf(port(page, "branch.in", "input")));
  await page.keyboard.up("Control");
  expect(await wiresOf(page)).toEqual(["hit.out branch.in"]);
});

test("a trigger is built and run by keyboard alone, and arrow moves are saved and undone", async ({ page }) => {
  await openGraph(page, [], [], {}, false);
  const choose = async (key: string, text: string, id: string) => {
    await page.keyboard.press(key);
    await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await expect(card(page, id)).toBeFocused();
  };
  await page.mouse.move(0, 0);
  await choose("Shift+A", "start", "start");
  await choose("w", "wait", "delay");
  await choose("w", "log", "log");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Edit text" }).getByRole("textbox")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("by keys");
  await page.keyboard.press("Enter");
  await expect(card(page, "log")).toBeFocused();
  await expect(page.getByRole("log")).toContainText("by keys");

  await page.keyboard.press("Tab");
  await expect(port(page, "log.in", "input")).toBeFocused();
  await choose("Enter", "delay.cancelled", "delay");
  expect(await wiresOf(page)).toEqual(["start.out delay.in", "delay.out log.in", "delay.cancelled log.in"]);
  await page.keyboard.press("Alt+ArrowLeft");
  await expect(card(page, "start")).toBeFocused();
  const [x, y] = (await graphOf(page)).nodes[0].at;
  await page.keyboard.press("ArrowDown");
  expect((await graphOf(page)).nodes[0].at).toEqual([x, y + 20]);
  await page.keyboard.press("ControlOrMeta+Z");
  expect((await graphOf(page)).nodes[0].at).toEqual([x, y]);
});

test("shortcuts typed into any kind of field change only the field", async ({ page }) => {
  await openGraph(page, [
    { id: "a", type: "log", at: [0, 0], fields: { text: "plain" } },
    { id: "b", type: "delay", at: [320, 0] },
    { id: "c", type: "branch", at: [640, 0], fields: { if: { expr: "true" } } },
  ]);
  const outline = async () => {
    const { nodes, ...rest } = await graphOf(page);
    return { rest, nodes: nodes.map((node) => ({ ...node, fields: undefined })) };
  };
  const before = await outline();
  const keys =
    "Shift+Backspace Control+Backspace Delete Control+Delete m c b d w Shift+A Shift+D Shift+L Control+A Control+X Control+V Home ArrowLeft Backspace";
  for (const [id, field] of [
    ["a", "text"],
    ["b", "seconds"],
    ["c", "if"],
  ]) {
    await card(page, id).locator(`[data-field="${field}"]`).click();
    await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await page.keyboard.press("Escape");
  }
  expect(await outline()).toEqual(before);
  expect((await graphOf(page)).nodes[0].fields.text).toContain("mcbdwADL");
});

test("rows are edited on the node, problems show on it, and axe finds nothing serious", async ({ page }) => {
  await openGraph(
    page,
    [
      { id: "s", type: "switch", at: [0, 0], rows: [{ id: "a", if: true }] },
      { id: "say", type: "log", at: [320, 0], fields: { text: "x" }, muted: true },
      { id: "odd", type: "teleporter", at: [640, 0], fields: { to: "home" } },
    ],
    [
      ["s.a", "say.in"],
      ["say.out", "odd.go"],
    ],
  );
  await expect(card(page, "odd")).toContainText('There is no node type "teleporter"');
  await expect(canvas(page).locator("[data-wire]")).toHaveCount(2);
  await card(page, "s").getByRole("button", { name: "Add case" }).click();
  await card(page, "s").locator('[data-field="b"]').click();
  await page.keyboard.type("1 +* 2");
  await waitUntilChecked(page);
  await expect(card(page, "s").locator(".card-remark")).toContainText("cannot come here");
  await page.keyboard.press("Escape");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).include(".canvas").analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
  await card(page, "s").locator('[data-field="a"]').click();
  await page.getByRole("button", { name: "Remove case" }).click();
  const [graph] = (await currentDocument(page)).graphs;
  expect(graph.nodes[0].rows).toEqual([{ id: "b", if: { expr: "1 +* 2" }, uid: NEW_UID }]);
  expect(graph.wires).toEqual([["say.out", "odd.go"]]);
});

test("the running preview lights wires and shows a node's status, and redraws no other card", async ({ page }) => {
  await openGraph(
    page,
    [
      { id: "tick", type: "every", at: [0, 0], fields: { seconds: 0.2 } },
      { id: "wait", type: "delay", at: [320, 0], fields: { seconds: 60, again: "restart" } },
      { id: "idle", type: "on", at: [0, 200], fields: { event: "hit" } },
    ],
    [["tick.out", "wait.in"]],
    { events },
  );
  await expect(canvas(page).locator(".wire.lit")).toHaveCount(1);
  await expect(card(page, "wait").locator(".card-status")).toContainText("s");
  const changed = await canvas(page).evaluate(
    (element) =>
      new Promise((resolve) => {
        const ids = new Set();
        new MutationObserver((records) => {
          for (const { target } of records)
            ids.add(
              (target instanceof Element ? target : target.parentElement)
                ?.closest("[data-node]")
                ?.getAttribute("data-node"),
            );
          if (ids.has("wait")) setTimeout(() => resolve([...ids]), 500);
        }).observe(element, { subtree: true, childList: true, attributes: true, characterData: true });
      }),
  );
  expect(changed).not.toContain("idle");
});
