import { readFileSync } from "node:fs";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { file, graph, say, x } from "../runtime/graphs.ts";
import { card } from "./canvas-helpers.ts";
import { button, enter, log, placed, playFor, select, withoutWebGL } from "./preview-helpers.ts";
import { currentDocument, NEW_UID, openDocument, openEmpty, waitUntilChecked } from "./shell-helpers.ts";

const plan = (page: Page) => page.getByRole("group", { name: "Floor plan" });
const scene = async (page: Page) => (await currentDocument(page)).scene;

async function middleOf(locator: Locator) {
  const box = (await locator.boundingBox())!;
  return [box.x + box.width / 2, box.y + box.height / 2];
}

async function drag(page: Page, [fromX, fromY]: number[], [toX, toY]: number[], beforeRelease?: () => Promise<void>) {
  await page.mouse.move(fromX, fromY);
  await page.mouse.down();
  await page.mouse.move(toX, toY, { steps: 4 });
  await beforeRelease?.();
  await page.mouse.up();
}

test.beforeEach(({ page }) => withoutWebGL(page));

test("a wall is drawn, moved, resized, restyled and deleted, and each gesture is one undo", async ({ page }) => {
  await openEmpty(page);
  await button(page, "Map").click();
  const [left, top] = await middleOf(plan(page));
  const history = [await scene(page)];
  const record = async () => {
    const now = await scene(page);
    expect(now).not.toEqual(history.at(-1));
    history.push(now);
    return now.walls[0];
  };

  await button(page, "Draw a wall").click();
  await drag(page, [left + 10, top - 60], [left + 50, top - 30]);
  const drawn = await record();
  expect(drawn.min[0]).toBeGreaterThan(0);
  expect(drawn.min[1]).toBeGreaterThan(0);

  const wall = await middleOf(button(page, "Wall 1"));
  await drag(page, wall, [wall[0], wall[1] + 40], () => page.keyboard.press("Escape"));
  expect(await scene(page)).toEqual(history.at(-1));
  await drag(page, wall, [wall[0], wall[1] + 80]);
  const moved = await record();
  expect(moved.max[1]).toBeLessThan(0);
  expect(moved.max[1] - moved.min[1]).toBe(drawn.max[1] - drawn.min[1]);

  const corner = await middleOf(button(page, "Corner 4"));
  await drag(page, corner, [corner[0] + 30, corner[1]]);
  const resized = await record();
  expect(resized.min).toEqual(moved.min);
  expect(resized.max[0]).toBeGreaterThan(moved.max[0]);

  await page.getByRole("combobox", { name: "Material" }).selectOption("glass");
  expect((await record()).material).toBe("glass");
  await button(page, "Wall 1").press("Delete");
  expect(await record()).toBeUndefined();

  for (const earlier of history.toReversed().slice(1)) {
    await page.keyboard.press("ControlOrMeta+z");
    expect(await scene(page)).toEqual(earlier);
  }
});

test("zones, props, spawn points and lights are placed with a click", async ({ page }) => {
  await openEmpty(page);
  await button(page, "Map").click();
  const [left, top] = await middleOf(plan(page));
  for (const [i, tool] of ["Draw a zone", "Place a prop", "Place a spawn point", "Place a light"].entries()) {
    await button(page, tool).click();
    await page.mouse.click(left + 20, top - 60 + i * 40);
  }
  await button(page, "Prop crate").click();
  await enter(page, "Prop name", "chest");
  expect(await scene(page)).toMatchObject({
    zones: [{ name: "zone", uid: NEW_UID }],
    props: [{ id: "chest", size: [48, 48, 48], uid: NEW_UID }],
    spawns: [{ position: [expect.any(Number), expect.any(Number), 36] }],
    lights: [{}],
  });
});

test("a prop shows its kind's body, and keeps the rest of it when a part is changed", async ({ page }) => {
  const guards = JSON.parse(readFileSync("examples/guards.cuewire.json", "utf8"));
  const { tag: _tag, ...body } = guards.scene.kinds.find(({ tag }) => tag === "guard");
  const bob = async () => (await scene(page)).props.find(({ id }) => id === "bob");
  await openDocument(page, guards);
  await button(page, "Map").click();
  const [controls, output] = [page.locator(".preview-controls"), log(page)];
  expect((await controls.boundingBox())!.width).toBeLessThan((await output.boundingBox())!.width);

  await button(page, "Prop bob").press("Enter");
  const settings = page.getByRole("group", { name: "Settings of Prop bob" });
  await expect(settings.getByLabel("Material")).toHaveValue("flesh");
  await expect(settings.getByLabel("Solid")).not.toBeChecked();
  await settings.getByLabel("Material").selectOption("metal");
  expect(await bob()).toMatchObject({ ...body, material: "metal" });
  await page.getByRole("button", { name: /^Undo/ }).click();
  await enter(page, "Width", "64");
  expect(await bob()).toMatchObject({ ...body, size: [64, 32, 72] });
});

test("a node highlights what it names, a rename reaches it, and a dragged player sets it off", async ({ page }) => {
  const nodes = {
    trap: ["zone", { zone: "pit" }],
    tell: say("${who} fell in"),
    lift: ["move", { of: x('entity("door")') }],
  };
  const parts = {
    zones: [{ name: "pit", min: [0, 0, 0], max: [200, 200, 128] }],
    props: [{ id: "door", values: { position: [100, -150, 48] }, size: [64, 64, 96] }],
    spawns: [{ position: [-160, 0, 36] }],
  };
  await openDocument(page, file({ scene: parts }, placed(graph(nodes, "trap.enter > tell > lift"))));
  await button(page, "Map").click();
  const highlighted = plan(page).locator("[data-named]");
  await select(page, "trap");
  await expect(highlighted).toHaveAttribute("aria-label", "Zone pit");
  await select(page, "lift");
  await expect(highlighted).toHaveAttribute("aria-label", "Prop door");

  await button(page, "Prop door").click();
  await enter(page, "Prop name", "gate");
  await expect(card(page, "lift")).toContainText('entity("gate")');
  await button(page, "Zone pit").click();
  await enter(page, "Zone name", "chasm");
  await expect(card(page, "trap")).toContainText("player in chasm");

  await button(page, "Close the settings").click();
  await drag(page, await middleOf(button(page, "Move player A")), await middleOf(button(page, "Zone chasm")));
  await expect(log(page)).toContainText("A fell in");
});

test("a zone is turned, made a prism and a sphere, and is picked and entered by its shape", async ({ page }) => {
  const nodes = { trap: ["zone", { zone: "pit" }], tell: say("${who} fell in") };
  const parts = { zones: [{ name: "pit", min: [-96, -32, 0], max: [96, 32, 128] }] };
  await openDocument(page, file({ scene: parts }, placed(graph(nodes, "trap.enter > tell"))));
  await page.keyboard.press("2");
  await button(page, "Map").click();
  const zone = async () => (await scene(page)).zones[0];
  const pit = button(page, "Zone pit");
  await pit.click();
  const bounds = (await pit.locator("polygon").boundingBox())!;
  const [middleX, middleY] = await middleOf(pit.locator("polygon"));
  const at = (east: number, north: number) => [
    middleX + (east * bounds.width) / 192,
    middleY - (north * bounds.width) / 192,
  ];
  const picks = async (east: number, north: number) => {
    await page.mouse.click(...(at(east, north) as [number, number]));
    return (await pit.getAttribute("aria-pressed")) === "true";
  };
  const pull = async (handle: string, east: number, north: number) => {
    const [left, top] = await middleOf(button(page, handle));
    const [toX, toY] = at(east, north);
    await drag(page, [left, top], [left + toX - middleX, top + toY - middleY]);
  };
  const shape = page.getByRole("combobox", { name: "Shape" });

  await pull("Turn", -96, 96);
  expect((await zone()).angles).toEqual([0, 90, 0]);
  await pull("Corner 4", 0, 64);
  expect(await zone()).toMatchObject({ min: [-128, 0, 0], max: [128, 64, 128] });
  await page.keyboard.press("ControlOrMeta+z");
  await enter(page, "Turn", "45");
  expect([await picks(60, -60), await picks(55, 55)]).toEqual([false, true]);

  await enter(page, "Turn", "0");
  await shape.selectOption("prism");
  await pull("Point 3", 0, 96);
  await pull("Add a point after point 3", 0, -80);
  await button(page, "Add a point after point 1").click();
  await button(page, "Point 2").dblclick();
  const points = [
    [-96, -32],
    [96, -32],
    [96, 128],
    [0, 0],
    [-96, 32],
  ];
  expect(await zone()).toEqual({ name: "pit", points, bottom: 0, top: 128 });
  await button(page, "Point 5").press("Delete");
  expect((await zone()).points).toEqual(points.slice(0, 4));
  expect([await picks(0, 60), await picks(70, 40)]).toEqual([false, true]);

  await shape.selectOption("sphere");
  await pull("Radius", 32, 0);
  expect(await zone()).toEqual({ name: "pit", center: [0, 48, 64], radius: 112 });
  await waitUntilChecked(page);
  await drag(page, await middleOf(button(page, "Move player A")), at(-105, -50));
  await playFor(page, 0.2);
  await expect(log(page)).not.toContainText("fell in");
  await drag(page, await middleOf(button(page, "Move player A")), at(-60, 48));
  await expect(log(page)).toContainText("A fell in");
});
