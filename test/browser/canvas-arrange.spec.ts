import { expect, type Page, test } from "@playwright/test";
import {
  canvas,
  card,
  centreOf,
  drag,
  fitAll,
  graphOf,
  grip,
  onCanvas,
  openGraph,
  viewport,
  wiresOf,
} from "./canvas-helpers.ts";
import { currentDocument, NEW_UID } from "./shell-helpers.ts";

const log = (id: string, x: number, y: number) => ({ id, type: "log", at: [x, y], fields: { text: id } });
const start = { id: "s", type: "start", at: [0, 0] };
const by = ({ x, y }: { x: number; y: number }, dx: number, dy: number) => ({ x: x + dx, y: y + dy });
const wireAt = (page: Page, key: string) => canvas(page).locator(`[data-wire="${key}"]`);
const places = async (page: Page) => Object.fromEntries((await graphOf(page)).nodes.map(({ id, at }) => [id, at]));

test("box select, move, frame and mute are one undo each, and Escape cancels a drag", async ({ page }) => {
  await openGraph(page, [log("a", 0, 0), log("b", 320, 0), log("c", 640, 0)]);
  const original = await graphOf(page);
  await drag(page, by(await grip(page, "a"), -150, -60), await grip(page, "b"));
  await drag(page, await grip(page, "a"), by(await grip(page, "a"), 3, 103));
  expect(await places(page)).toEqual({ a: [0, 100], b: [320, 100], c: [640, 0] });
  await drag(page, await grip(page, "a"), by(await grip(page, "a"), 0, 100), false);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await page.keyboard.press("m");
  await expect(canvas(page).locator(".card.muted")).toHaveCount(2);

  await page.keyboard.press("c");
  await expect(page.getByRole("textbox", { name: "Comment" })).toBeFocused();
  await page.keyboard.type("Two logs");
  await page.keyboard.press("Enter");
  const title = await centreOf(canvas(page).getByText("Two logs"));
  await drag(page, title, by(title, 0, 60));
  expect(await places(page)).toEqual({ a: [0, 160], b: [320, 160], c: [640, 0] });
  for (let i = 0; i < 5; i++) await page.keyboard.press("ControlOrMeta+Z");
  expect(await graphOf(page)).toEqual(original);
});

test("wires are reordered, rerouted, split by a dropped node and rejoined", async ({ page }) => {
  await openGraph(
    page,
    [start, log("a", 700, 0), log("b", 400, 160), { id: "d", type: "delay", at: [0, 240] }],
    [
      ["s.out", "a.in"],
      ["s.out", "b.in"],
    ],
  );
  await wireAt(page, "s.out>b.in").locator("[data-turn]").click();
  await expect(wireAt(page, "s.out>b.in").locator("[data-turn]")).toHaveText("1");
  await page.keyboard.press("]");
  await expect(wireAt(page, "s.out>b.in").locator("[data-turn]")).toHaveText("2");

  const onWire = by(await grip(page, "a"), -200, 0);
  await page.mouse.dblclick(onWire.x, onWire.y);
  await drag(page, onWire, by(onWire, 0, -50));
  expect((await graphOf(page)).wires[0][2].via).toEqual([[620, -28]]);
  await wireAt(page, "s.out>a.in").locator("[data-bend]").dblclick();

  await drag(page, await grip(page, "d"), by(await grip(page, "s"), 340, 0));
  expect(await wiresOf(page)).toEqual(["s.out d.in", "s.out b.in", "d.out a.in"]);
  await card(page, "d").locator(".card-header").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete and reconnect" }).click();
  expect((await graphOf(page)).wires).toEqual([
    ["s.out", "a.in"],
    ["s.out", "b.in"],
  ]);
});

test("nodes are cut from one file and pasted into another, tidied, put in a state and collapsed", async ({ page }) => {
  const bump = { id: "bump", type: "set", at: [0, 200], fields: { variable: "hp", value: { expr: "hp + 1" } } };
  await openGraph(page, [start, bump], [["s.out", "bump.in"]], { variables: [{ name: "hp", type: "int" }] });
  await card(page, "s").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+X");
  await expect(canvas(page).locator(".card")).toHaveCount(0);

  await openGraph(page, [{ id: "armed", type: "state", at: [0, 0], size: [600, 200] }]);
  const spot = await onCanvas(page, 60, 60);
  await page.mouse.click(spot.x, spot.y);
  await page.keyboard.press("ControlOrMeta+V");
  await expect(card(page, "bump")).toBeVisible();
  expect((await currentDocument(page)).variables).toEqual([{ name: "hp", type: "int", uid: NEW_UID }]);
  await page.keyboard.press("Shift+L");
  await expect.poll(async () => (await places(page)).bump[0] - (await places(page)).s[0]).toBe(320);

  await fitAll(page);
  await card(page, "bump").locator(".card-header").click();
  await drag(page, await grip(page, "bump"), await centreOf(canvas(page).locator('[data-frame="armed"]')));
  await expect(card(page, "bump")).toContainText("bump in armed");
  await page.keyboard.press("ControlOrMeta+Shift+G");
  await expect(card(page, "part")).toContainText("part in armed");
  await card(page, "part").locator(".card-header").dblclick();
  await expect(card(page, "bump")).toBeVisible();
  await expect(card(page, "enter")).toBeVisible();
});

test("two fingers pan, a pinch or a wheel zooms, and so do the other buttons and Space", async ({ page }) => {
  await openGraph(page, [log("a", 0, 0)]);
  const before = await viewport(page);
  const at = await grip(page, "a");
  await page.mouse.move(at.x, at.y);
  await page.mouse.wheel(12, 20);
  await expect.poll(() => viewport(page)).toEqual({ zoom: 1, x: before.x - 12, y: before.y - 20 });
  for (const button of ["middle", "right", "left"] as const) {
    if (button === "left") await page.keyboard.down("Space");
    await page.mouse.move(at.x, at.y);
    await page.mouse.down({ button });
    await page.mouse.move(at.x + 10, at.y, { steps: 2 });
    await page.mouse.up({ button });
  }
  await page.keyboard.up("Space");
  expect((await viewport(page)).x).toBe(before.x + 18);
  await expect(page.getByRole("menu")).toHaveCount(0);

  const session = await page.context().newCDPSession(page);
  await session.send("Input.synthesizePinchGesture", { ...at, scaleFactor: 1.5, gestureSourceType: "mouse" });
  await expect.poll(async () => (await viewport(page)).zoom).toBeGreaterThan(1.2);
  expect(await page.evaluate(() => visualViewport!.scale)).toBe(1);
  await page.waitForTimeout(300);
  await page.mouse.wheel(0, 500);
  await expect.poll(async () => (await viewport(page)).zoom).toBeLessThan(1);
  expect(await places(page)).toEqual({ a: [0, 0] });
});

test("a large graph mounts only what is in view, and is selected and moved from far out", async ({ page }) => {
  const nodes = Array.from({ length: 1600 }, (_, i) => log(`n${i}`, 320 * (i % 40), 160 * Math.floor(i / 40)));
  await openGraph(
    page,
    nodes,
    nodes.slice(1).map((_, i) => [`n${i}.out`, `n${i + 1}.in`]),
  );
  await expect(card(page, "n0")).toBeVisible();
  expect(await canvas(page).locator(".card").count()).toBeLessThan(120);

  // Going far out must not mount, even for a moment, the cards that React Flow held out of view.
  await canvas(page).evaluate((element) => {
    new MutationObserver((records) => {
      const mounts = records
        .flatMap(({ addedNodes }) => [...addedNodes])
        .some((added) => added instanceof Element && added.matches(".react-flow__node"));
      if (mounts) element.setAttribute("data-mounted", "");
    }).observe(element, { subtree: true, childList: true });
  });
  await fitAll(page);
  await expect(canvas(page).getByRole("img", { name: "Overview of 1600 nodes" })).toBeAttached();
  await expect(canvas(page)).not.toHaveAttribute("data-mounted");

  const { x, y, zoom } = await viewport(page);
  const spot = (left: number, top: number) => onCanvas(page, x + left * zoom, y + top * zoom);
  await drag(page, await spot(1000, -150), await spot(1500, 200));
  await drag(page, await spot(1400, 30), await spot(1400, 3230));
  const moved = Object.entries(await places(page)).filter(([, at], i) => String(at) !== String(nodes[i].at));
  expect(moved.map(([id]) => id)).toEqual(["n3", "n4", "n43", "n44"]);

  const far = await spot(6500, 4830);
  await page.mouse.dblclick(far.x, far.y);
  await expect(card(page, "n1220")).toHaveClass(/selected/);
  await canvas(page)
    .getByRole("img", { name: "Minimap" })
    .click({ position: { x: 12, y: 14 } });
  await expect(card(page, "n41")).toBeVisible();
});
