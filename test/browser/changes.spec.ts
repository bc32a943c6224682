import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test as base } from "@playwright/test";
import { printDocument } from "../../src/document/print.ts";
import { adding, GIT_ENV, guardGame, nodeIn, repositoryIn } from "../merge/repository.ts";
import { withoutWebGL } from "./preview-helpers.ts";
import { currentDocument, inspector, notices, openDocument, saved, showDock } from "./shell-helpers.ts";

const CLI = ["--import", resolve("node_modules/tsx/dist/loader.mjs"), resolve("src/cli/main.ts")];
const FILE = "guard.cuewire.json";

/** A project in a real repository, and `cuewire edit` on it. */
const test = base.extend<{ clone: ReturnType<typeof repositoryIn> & { open: () => Promise<unknown> } }>({
  async clone({ page }, provide) {
    const folder = mkdtempSync(join(tmpdir(), "cuewire-"));
    const { variables, events, ...part } = guardGame();
    const files = { "cuewire.json": { cuewire: 2, variables, events, graphs: [] }, [FILE]: part };
    let child;
    const open = async () => {
      const args = [...CLI, "edit", ".", "--port", "0", "--no-open"];
      child = spawn(process.execPath, args, { cwd: folder, env: GIT_ENV, stdio: ["ignore", "pipe", "inherit"] });
      const [url] = await once(createInterface(child.stdout), "line");
      await withoutWebGL(page);
      return page.goto(url);
    };
    try {
      await provide({ ...repositoryIn(folder, CLI, files), open });
    } finally {
      child?.kill();
      rmSync(folder, { recursive: true });
    }
  },
});

const timeout = (seconds) => (document) => (nodeIn(document, "chase").fields.timeout = seconds);
const onNode = (page: Page, id: string) => page.getByRole("region", { name: `Conflict at ${id}` });
const rows = (page: Page) => page.getByRole("list", { name: "Changes" }).locator(".list-row");
const mark = (page: Page, id: string) => page.locator(`[data-changed="${id}"]`);

async function compareWith(page: Page, name: string) {
  await page.getByRole("button", { name: /^Compared with/ }).click();
  await page.getByRole("menuitem", { name, exact: true }).click();
}

test("git's markers open as a merge, and once the editor has set git up, git's own merge does", async ({
  page,
  clone,
}) => {
  test.slow();
  const { git, must, edit, read, text, diverge } = clone;
  diverge(
    () => edit(FILE, (game) => [timeout(4)(game), adding("delay", "delay", { seconds: 1 })(game)]),
    () => edit(FILE, (game) => [timeout(5)(game), adding("delay", "delay", { seconds: 2 })(game)]),
  );
  git("merge", "other");
  await clone.open();
  await expect(notices(page)).toContainText("conflict markers");
  await expect(onNode(page, "chase").getByRole("button")).toHaveText([
    "Keep mine chase now gives up after 4 s, was 3 s",
    "Keep theirs chase now gives up after 5 s, was 3 s",
    /^Keep both/,
  ]);
  expect(text(FILE)).toContain("<<<<<<<");
  const { violations } = await new AxeBuilder({ page }).include(".conflict-panel").include(".changes").analyze();
  expect(violations).toEqual([]);

  await test.step("a wrong click is undone", async () => {
    await onNode(page, "chase").getByRole("button", { name: "Keep both" }).click();
    await expect(page.locator('[data-node="chase2"]')).toBeInViewport();
    await page.keyboard.press("ControlOrMeta+Z");
    await page.getByRole("button", { name: "Both sides changed the node chase" }).click();
    await onNode(page, "chase").getByRole("button", { name: "Keep theirs" }).click();
    await expect(notices(page)).toContainText("Every conflict is settled");
    await saved(page);
    expect(read(FILE).graphs[0].nodes.map(({ id }) => id)).toEqual(["spot", "chase", "rest", "delay", "delay2"]);
    expect([read(FILE).conflicts, nodeIn(read(FILE), "chase").fields.timeout]).toEqual([undefined, 5]);
  });

  await notices(page).getByRole("button", { name: "Set git up" }).click();
  await expect(notices(page)).toContainText("Git now compares and merges");
  await notices(page).getByRole("button", { name: "Dismiss" }).last().click();

  await test.step("a conflict between two files, with the page open", async () => {
    diverge(
      () => edit("cuewire.json", (game) => (game.variables = [])),
      () => edit(FILE, adding("tell", "log", { text: { expr: "`${gold}`" } }, { at: [640, 240] })),
    );
    expect(git("merge", "other").status).toBe(1);
    await expect(onNode(page, "tell")).toContainText("removed the variable gold");
    await page.getByRole("list", { name: "Conflicts" }).getByRole("button", { name: "Keep theirs" }).click();
    await expect.poll(() => read("cuewire.json").variables).toEqual([{ name: "gold", type: "int" }]);
    await saved(page);
    must("commit", "--all", "--no-edit");
    expect(clone.cuewire("check", ".").status).toBe(0);
    await expect(page.getByText("Nothing has changed.")).toBeVisible();
  });
});

test("Changes marks the canvas, leads to each change and reverts it", async ({ page, clone }) => {
  const { edit, text, diverge } = clone;
  diverge(
    () => {},
    () => edit(FILE, timeout(9)),
    "$(slow)",
  );
  const committed = text(FILE);
  edit(FILE, (game) => {
    const [graph] = game.graphs;
    graph.nodes.pop();
    graph.wires.pop();
    timeout(5)(game);
    adding("far", "log", { text: "far" }, { at: [4000, 3000] })(game);
  });
  await clone.open();
  await notices(page).getByRole("button", { name: "Don't ask again" }).click();
  await showDock(page, "Changes");
  await expect(rows(page)).toHaveText([
    "guard: chase now gives up after 5 s, was 3 s",
    "guard: added far (log far)",
    "guard: spot now leads to far",
    "guard: removed rest (log resting)",
  ]);
  await expect(mark(page, "chase")).toHaveText("changed");
  await expect(page.locator("[data-changed-wire]")).toHaveCount(2);
  await rows(page).nth(1).click();
  await expect(mark(page, "far")).toBeInViewport();
  await rows(page).nth(3).click();
  await expect(mark(page, "rest")).toBeInViewport();

  await compareWith(page, "$(slow)");
  await expect(rows(page).first()).toHaveText("guard: chase now gives up after 5 s, was 9 s");
  await compareWith(page, "The last commit");
  for (const [i, name] of ["removed rest", "added far", "chase now"].entries()) {
    await page.getByRole("button", { name: `Revert: guard: ${name}` }).dblclick();
    await expect(rows(page)).toHaveCount([3, 1, 0][i]);
  }
  await expect.poll(() => text(FILE)).toBe(committed);

  await compareWith(page, "A version from the history…");
  await page.getByRole("list", { name: "Versions" }).getByRole("button").last().click();
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await expect(mark(page, "rest")).toHaveText("added");
});

test("with no server, a dropped file's markers are a merge, and a value typed over a conflict stays", async ({
  page,
}) => {
  const lines = printDocument(guardGame()).split("\n");
  const sides = (line) => [
    "<<<<<<< HEAD",
    line.replace(": 3", ": 4"),
    "=======",
    line.replace(": 3", ": 5"),
    ">>>>>>> b",
  ];
  await withoutWebGL(page);
  await openDocument(page, lines.flatMap((line) => (line.includes('"waitUntil"') ? sides(line) : line)).join("\n"));
  await expect(onNode(page, "chase")).toBeVisible();
  await inspector(page).getByLabel("timeout", { exact: true }).fill("4.5");
  await onNode(page, "chase").getByRole("button", { name: "Keep mine" }).click();
  const expected = guardGame();
  timeout(4.5)(expected);
  expect(await currentDocument(page)).toEqual(expected);
});
