import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, type Route, test as base } from "@playwright/test";
import { addNode } from "./canvas-helpers.ts";
import { withoutWebGL } from "./preview-helpers.ts";
import { inspector, notices, saved, showDock, showHistory, startEditing } from "./shell-helpers.ts";

const NODES = `import { defineNode } from "cuewire";
export const bell = defineNode({ type: "bell", title: "Ring Bell", kind: "effect", help: "Rings.", summary: (): string => "ring", on: { in() {} } });`;

interface Served {
  path: string;
  stop: () => Promise<unknown>;
  /** Starts it again on the same port, and gives its address. */
  start: () => Promise<string>;
}

/** `cuewire edit` on a file that does not exist yet, with its page open. */
const test = base.extend<{ served: Served }>({
  async served({ page }, provide, info) {
    const [path, nodes] = [info.outputPath("game", "door.cuewire.json"), info.outputPath("nodes.ts")];
    mkdirSync(dirname(path));
    writeFileSync(nodes, NODES.replace('"cuewire"', JSON.stringify(`${process.cwd()}/src/definition/node.ts`)));
    let [port, child] = ["0", undefined];
    const start = async () => {
      const started = startEditing(path, "--port", port, "--nodes", nodes);
      child = started.child;
      const url = await started.url;
      port = new URL(url).port;
      return url;
    };
    try {
      await withoutWebGL(page);
      await page.goto(await start());
      await provide({ path, start, stop: () => (child.kill(), once(child, "exit")) });
    } finally {
      child?.kill();
    }
  },
});

const title = (page: Page) => inspector(page).getByRole("textbox", { name: "Title" });
const status = (page: Page) => page.locator("[data-saving]");
const nameIn = (path: string) => existsSync(path) && JSON.parse(readFileSync(path, "utf8")).name;
const writeName = (path: string, name: string) =>
  writeFileSync(path, JSON.stringify({ cuewire: 2, name, graphs: [{ name: "main" }] }));

test("cuewire edit saves to its file, knows the game's nodes, and keeps every version", async ({
  page,
  served: { path },
}) => {
  await expect(status(page)).toHaveText("Not on disk yet");
  await page.keyboard.press("ControlOrMeta+S");
  await expect(notices(page)).toContainText("Saved to door.cuewire.json");
  expect(nameIn(path)).toBe("door");
  await addNode(page, "Ring Bell", [200, 100]);
  await showDock(page, "Problems");
  await expect(page.getByRole("list", { name: "Problems" })).toHaveText(/^Nothing can start this node/);

  await test.step("a name that is only typed is not called saved, and Save applies it", async () => {
    await inspector(page).getByRole("textbox", { name: "Node id" }).fill("chime");
    await expect(status(page)).toHaveText("Name not applied");
    await page.keyboard.press("ControlOrMeta+S");
    await expect(status(page)).toHaveText("Saved to disk");
    expect(readFileSync(path, "utf8")).toContain('"id": "chime", "type": "bell"');
  });

  await test.step("changes on disk are shown, and Undo goes back even after a reload", async () => {
    for (const name of ["pulled", "by hand"]) {
      writeName(path, name);
      await expect(title(page)).toHaveValue(name);
    }
    await expect(notices(page)).toContainText("changed on disk");
    await saved(page);
    await page.reload();
    await page.getByRole("button", { name: "Undo: Changed on disk" }).click();
    await expect.poll(() => nameIn(path)).toBe("pulled");
  });

  await test.step("any version goes back to the file", async () => {
    const versions = await showHistory(page);
    await expect(versions).toHaveText([
      /^the file is now called "pulled", was "by hand" .* on the page$/,
      /^the file is now called "by hand", was "pulled" .* Changed on disk/,
      /Changed on disk/,
      /^main: renamed ringBell to chime/,
      /^main: added ringBell/,
      /^The first version/,
    ]);
    const { violations } = await new AxeBuilder({ page }).include('[role="dialog"]').analyze();
    expect(violations.map(({ id }) => id)).toEqual([]);
    await versions.nth(3).click();
    await expect(page.getByRole("list", { name: "Changes since this version" })).toContainText(
      'is now called "pulled", was "door"',
    );
    await page.getByRole("button", { name: "Restore this version" }).click();
    await expect.poll(() => readFileSync(path, "utf8")).toContain('"id": "chime"');
  });
});

test("work outlives a deleted file and a merge conflict, and neither is called saved", async ({
  page,
  served: { path },
}) => {
  await title(page).fill("work");
  await saved(page);
  rmSync(path);
  await expect(status(page)).toHaveText("Not saved");
  await page.reload();
  await expect(title(page)).toHaveValue("work");
  await notices(page).getByRole("button", { name: "Save it again" }).click();
  await expect.poll(() => nameIn(path)).toBe("work");
  await saved(page);

  await test.step("the page follows a merge to its end, across a reload", async () => {
    writeFileSync(path, "<<<<<<< HEAD\n{}");
    await page.keyboard.press("ControlOrMeta+S");
    await expect(notices(page)).toContainText("conflict marker");
    await expect(notices(page)).not.toContainText("Saved to");
    await page.reload();
    await expect(title(page)).toHaveValue("work");
    await expect(status(page)).toHaveText("Not saved");
    writeName(path, "merged");
    await expect(title(page)).toHaveValue("merged");
    await saved(page);
  });

  for (const [choice, winner, loser] of [
    ["Keep mine", "mine", "theirs"],
    ["Use theirs", "theirs", "mine"],
  ]) {
    await test.step(`with edits on both sides: ${choice}`, async () => {
      writeFileSync(path, "<<<<<<< HEAD\n{}");
      await title(page).fill(`mine, ${choice}`);
      await expect(status(page)).toHaveText("Not saved");
      writeName(path, `theirs, ${choice}`);
      await notices(page).getByRole("button", { name: choice }).click();
      await saved(page);
      await expect(title(page)).toHaveValue(`${winner}, ${choice}`);
      expect(nameIn(path)).toBe(`${winner}, ${choice}`);
      await expect((await showHistory(page)).filter({ hasText: `is now called "${loser}, ${choice}"` })).toHaveCount(1);
      await page.keyboard.press("Escape");
    });
  }
});

test("a server that cannot write, stalls or restarts says so, and the edits reach the disk in the end", async ({
  page,
  context,
  served: { path, stop, start },
}) => {
  const asksBeforeClosing = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await title(page).fill("first");
  await saved(page);
  expect(await asksBeforeClosing()).toBe(false);

  await test.step("a write that fails", async () => {
    rmSync(dirname(path), { recursive: true });
    await title(page).fill("second");
    await page.keyboard.press("ControlOrMeta+S");
    await expect(notices(page)).toContainText("door.cuewire.json was not written");
    await expect(status(page)).toHaveText("Not saved");
    expect(await asksBeforeClosing()).toBe(true);
    mkdirSync(dirname(path));
    await saved(page);
    await expect(notices(page)).toBeEmpty();
    expect(nameIn(path)).toBe("second");
  });

  await stop();
  await expect(notices(page)).toContainText("not answering");
  const address = await start();
  await page.keyboard.press("ControlOrMeta+S");
  await expect(notices(page)).toContainText("has been restarted");
  await expect(status(page)).toHaveText("Not saved");

  const stalled: Route[] = [];
  await page.route("**/api/file*", (route) => void stalled.push(route));
  await expect.poll(() => stalled.length).toBe(1);
  await title(page).fill("stranded");
  await expect((await showHistory(page)).first()).toContainText('"stranded"');
  const next = await context.newPage();
  await withoutWebGL(next);
  await next.goto(address);
  await expect(title(next)).toHaveValue("stranded");
  await expect.poll(() => nameIn(path)).toBe("stranded");
});
