import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { graph, say, x } from "../runtime/graphs.ts";
import { addNode, card, setField } from "./canvas-helpers.ts";
import { button, enter, log, placed, preview, select, withoutWebGL } from "./preview-helpers.ts";
import {
  currentDocument,
  dropFiles,
  inspector,
  notices,
  openDocument,
  openEmpty,
  saved,
  showDock,
  showHistory,
  startEditing,
  waitUntilChecked,
} from "./shell-helpers.ts";

/** A Tiled map with one zone and a door. */
const mapWith = (zone: string, rest = {}) => ({
  type: "map",
  width: 8,
  height: 8,
  tilewidth: 16,
  tileheight: 16,
  layers: [
    {
      type: "objectgroup",
      objects: [
        { id: 1, name: zone, x: 64, y: 64, width: 32, height: 32 },
        {
          id: 2,
          name: "gate",
          type: "door",
          x: 16,
          y: 16,
          point: true,
          properties: [{ name: "hits", type: "int", value: 3 }],
        },
      ],
    },
  ],
  ...rest,
});

/** Each level has a graph and nodes of the same names. */
const levelPart = (name: string, zone: string) => ({
  cuewire: 2,
  graphs: [],
  levels: [
    {
      name,
      scene: { from: `../../public/maps/${name}.tmj` },
      graphs: [
        placed(
          graph(
            { inside: ["zone", { zone }], pay: ["set", { variable: "gold", value: x("gold + 1") }] },
            "inside.enter > pay",
          ),
        ),
      ],
    },
  ],
});

const tree = (page: Page) => page.getByRole("list", { name: "Project" });
const inTree = (page: Page, name: string) => tree(page).getByRole("button", { name: new RegExp(`^${name}\\b`) });
const problems = (page: Page) => page.getByRole("list", { name: "Problems" });
const levelPicker = (page: Page) =>
  page.getByRole("navigation", { name: "Graphs" }).getByRole("combobox", { name: "Level" });

test.beforeEach(({ page }) => withoutWebGL(page));

test("a project is edited as one game, and follows its parts and its maps on disk", async ({ page }, info) => {
  test.slow();
  page.setDefaultTimeout(30_000);
  const at = (path: string) => info.outputPath(path);
  const read = (path: string) => (existsSync(at(path)) ? readFileSync(at(path), "utf8") : "");
  const write = (path: string, contents: object | string) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), typeof contents === "string" ? contents : JSON.stringify(contents));
  };
  const [MAIN, CELLAR, YARD, TOWER] = [
    "cuewire.json",
    ...["cellar", "yard", "tower"].map((name) => `levels/${name}.cuewire.json`),
  ].map((path) => `game/${path}`);
  write("package.json", {});
  write(MAIN, { cuewire: 2, name: "Keep", variables: [{ name: "gold", type: "int" }], graphs: [] });
  write(CELLAR, levelPart("cellar", "pool"));
  write(YARD, levelPart("yard", "well"));
  for (const [name, zone] of Object.entries({ cellar: "pool", yard: "well", tower: "roof" }))
    write(`public/maps/${name}.tmj`, mapWith(zone));
  const { child, url } = startEditing(at("game"), "--port", "0");
  try {
    await page.goto(await url);
    await showDock(page, "Problems");
    await waitUntilChecked(page);
    await expect(page.getByText("No problems.")).toBeVisible();

    await test.step("a zone that is renamed in Tiled is an error on that level's node, until it is chosen again", async () => {
      write("public/maps/yard.tmj", mapWith("pond"));
      await expect(problems(page)).toHaveText(
        /no zone "well".*yard › main › inside › zone.*levels\/yard\.cuewire\.json/,
      );
      await expect(card(page, "inside")).not.toHaveClass(/error/);
      await problems(page)
        .getByRole("button", { name: /no zone/ })
        .click();
      await expect(levelPicker(page)).toHaveValue("1");
      await expect(card(page, "inside")).toHaveClass(/error/);
      const untouched = [MAIN, CELLAR, "public/maps/yard.tmj"];
      const before = untouched.map((path) => statSync(at(path)).mtimeMs);
      await inspector(page).getByLabel("zone", { exact: true }).click();
      await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/^pond/]);
      await page.keyboard.press("Enter");
      await expect.poll(() => read(YARD)).toContain('"zone": "pond"');
      await expect(page.getByText("No problems.")).toBeVisible();
      expect(untouched.map((path) => statSync(at(path)).mtimeMs)).toEqual(before);
    });

    await test.step("rename and find reach every file", async () => {
      await inTree(page, "gold").click();
      await enter(page, "Variable name", "coins");
      await expect
        .poll(() =>
          [MAIN, CELLAR, YARD].map(
            (path) => /coins/.test(read(path)) && !/"gold[" ]+[+,]/.test(read(path).replace(/"uid": "gold"/, "")),
          ),
        )
        .toEqual([true, true, true]);
      await button(page, "Find").click();
      await page.keyboard.insertText("pay cellar");
      await page.getByRole("option", { name: /cellar\/main/ }).click();
      await expect(levelPicker(page)).toHaveValue("0");
      await expect(card(page, "pay")).toHaveClass(/selected/);
    });

    await test.step("a level is made, named, given a map and deleted, and its file follows", async () => {
      await button(page, "New level").click();
      await enter(page, "Level name", "tower");
      await button(page, "Choose…").click();
      await page.getByRole("option", { name: /^tower\.tmj/ }).click();
      await expect(inspector(page)).toContainText("2 props, 1 zone");
      await button(page, "Declare hits").click();
      await expect.poll(() => read(MAIN)).toContain('"hits"');
      const { violations } = await new AxeBuilder({ page }).include(".project, .inspector, .graph-bar").analyze();
      expect(violations.map(({ id }) => id)).toEqual([]);
      const zone = await addNode(page, "Zone", [200, 100]);
      await expect(card(page, zone)).toContainText("roof");
      await inTree(page, "tower").click();
      await enter(page, "Level file path", "../public/maps/towr.tmj");
      await waitUntilChecked(page);
      await expect(problems(page).getByRole("listitem")).toHaveText([/There is no such file/]);
      await button(page, "Undo: Use towr.tmj").click();
      await saved(page);
      expect(JSON.parse(read(TOWER)).levels).toMatchObject([
        { name: "tower", scene: { from: "../../public/maps/tower.tmj" }, graphs: [{ nodes: [{ type: "zone" }] }] },
      ]);
      await inTree(page, "tower").click();
      await button(page, "Delete level").click();
      await expect.poll(() => existsSync(at(TOWER))).toBe(false);
      await button(page, "Put it back").click();
      await expect.poll(() => read(TOWER)).toContain('"roof"');
      await saved(page);
    });

    await test.step("a damaged part is named and left alone, and the page follows once it is mended", async () => {
      write(CELLAR, "<<<<<<< HEAD");
      await expect(notices(page)).toContainText("levels/cellar.cuewire.json");
      write(CELLAR, { cuewire: 2, graphs: [], levels: [{ name: "vault" }] });
      await expect(levelPicker(page).getByRole("option")).toHaveText(["vault", "tower", "yard", "(no level)"]);
    });

    await test.step("the history has every level of an earlier version", async () => {
      const versions = await showHistory(page);
      await versions.last().click();
      await expect(page.getByRole("list", { name: "Changes since this version" })).toContainText(
        /yard.*pond|pond.*yard/,
      );
      await page.keyboard.press("Escape");
    });

    await test.step("a dropped map is found in the game's folder, or else is said not to be there", async () => {
      await levelPicker(page).selectOption("vault");
      await dropFiles(preview(page), { "attic.tmj": mapWith("beam") });
      await expect(notices(page)).toContainText("attic.tmj is not in the game's folder");
      await dropFiles(preview(page), { "cellar.tmj": mapWith("pool") });
      await expect.poll(() => read(CELLAR)).toContain('"from": "../../public/maps/cellar.tmj"');
    });
  } finally {
    child.kill();
  }
});

test("with no server, dropped maps and spreadsheets are kept with the file, and Export holds them", async ({
  page,
}) => {
  await openEmpty(page);
  await showDock(page, "Problems");
  const body = page.locator("body");
  const tilesets = [{ firstgid: 1, source: "../tiles/stone.tsj" }];
  await dropFiles(body, { "old-cellar.tmj": mapWith("pool", { tilesets }) });
  await expect(levelPicker(page).getByRole("option")).toHaveText(["oldCellar", "(no level)"]);
  await expect(problems(page)).toContainText("stone.tsj");
  await dropFiles(body, {
    "stone.tsj": { type: "tileset", image: "missing.png", tilewidth: 16, tileheight: 16, columns: 1 },
  });
  await expect(page.getByText("No problems.")).toBeVisible();

  await dropFiles(body, { "waves.csv": "id;Foe count;speed;kind\nbats;3;1,5;bat\nrats;8;2;rat\n" });
  await button(page, "Show the rows (2)").click();
  await expect(page.getByRole("grid")).toContainText(/rats.*8.*2.*rat/);
  await page.keyboard.press("Escape");

  const zone = await addNode(page, "Zone", [200, 100]);
  await setField(page, zone, "for", "door");
  await saved(page);
  await page.reload();
  await waitUntilChecked(page);
  const { levels, tables } = await currentDocument(page);
  expect(tables).toMatchObject([
    { columns: { foeCount: "int", speed: "float", kind: "text" }, rows: [{ speed: 1.5 }, { id: "rats" }] },
  ]);
  expect(levels[0].scene).toMatchObject({ zones: [{ name: "pool" }], props: [{ id: "pool" }, { id: "gate" }] });
  expect(levels[0].scene.from).toBeUndefined();

  await dropFiles(body, { "old-cellar.tmj": mapWith("pit", { tilesets }) });
  await expect(card(page, zone)).toHaveClass(/error/);
  await select(page, zone);
  await expect(inspector(page)).toContainText('no zone "pool"');
});

test("the Phaser game opens from Examples in its first level, and its tests pass there", async ({ page }) => {
  await openEmpty(page);
  await button(page, "Examples").click();
  await page.getByRole("button", { name: /^The Last Ember/ }).click();
  await expect(levelPicker(page).locator(":checked")).toHaveText("village");
  await expect(preview(page)).toContainText("Wick Hollow");
  await showDock(page, "Problems");
  await expect(page.getByText("No problems.")).toBeVisible();
  await showDock(page, "Tests");
  await expect(page.getByText(/[1-9]\d* passed, 0 failed/)).toBeVisible();
});

test("a large game compiles each level as the preview enters it, and finds a mistake in any", async ({ page }) => {
  const filler = Array.from({ length: 1500 }, (_, i) => ({
    id: `n${i}`,
    type: "start",
    at: [300 * (i % 40), 200 * Math.floor(i / 40)],
  }));
  const level = (name: string, next?: string) => ({
    name,
    graphs: [
      placed(
        graph(
          {
            go: ["start"],
            tell: say(`in ${name}`),
            heard: ["on", { event: "leave" }],
            leave: ["level", { level: next ?? name }],
          },
          "go > tell",
          "heard > leave",
        ),
      ),
      { name: "filler", nodes: filler },
    ],
  });
  const levels = [level("first", "second"), level("second"), level("third"), level("fourth")];
  await openDocument(page, {
    cuewire: 2,
    events: [{ name: "leave" }],
    variables: [{ name: "gold", type: "int" }],
    graphs: [],
    levels,
  });
  await expect(log(page)).toContainText("in first");
  await preview(page).getByRole("button", { name: "leave" }).click();
  await expect(log(page)).toContainText(/in first.*in second/);
  await showDock(page, "Problems");
  await expect(page.getByText("No problems.")).toBeVisible();

  await levelPicker(page).selectOption("fourth");
  await setField(page, "tell", "text", "`${gold}`");
  await levelPicker(page).selectOption("first");
  await page.getByRole("searchbox", { name: "Filter the project" }).fill("gold");
  await inTree(page, "gold").click();
  await enter(page, "Variable name", "coins");
  await expect(inspector(page).getByRole("list", { name: "Usages" })).toContainText("fourth/main");
  await waitUntilChecked(page);
  await button(page, "Delete variable").click();
  await expect(problems(page)).toHaveText(/"coins".*fourth › main › tell › text/);
});
