import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, type Page, type Route, test as base } from "@playwright/test";
import { addNode } from "./canvas-helpers.ts";
import { withoutWebGL } from "./preview-helpers.ts";
import { chooseFromFileMenu, inspector, notices, saved, showDock } from "./shell-helpers.ts";

const NODES = `import { defineNode } from "cuewire";
export const bell = defineNode({ type: "bell", title: "Ring Bell", kind: "effect", help: "Rings.", summary: (): string => "ring", on: { in() {} } });`;

/** `cuewire edit` on a file that does not exist yet, with its page open. */
const test = base.extend<{ served: { path: string; stop: () => void } }>({
  async served({ page }, provide, info) {
    const [path, nodes] = [info.outputPath("door.cuewire.json"), info.outputPath("nodes.ts")];
    writeFileSync(nodes, NODES.replace('"cuewire"', JSON.stringify(`${process.cwd()}/src/definition/node.ts`)));
    const args = ["--import", "tsx", "src/cli/main.ts", "edit", path, "--port", "0", "--no-open", "--nodes", nodes];
    const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
    try {
      const [url] = await once(createInterface(child.stdout), "line");
      await withoutWebGL(page);
      await page.goto(url);
      await provide({ path, stop: () => child.kill() });
    } finally {
      child.kill();
    }
  },
});

const title = (page: Page) => inspector(page).getByRole("textbox", { name: "Title" });

test("cuewire edit saves to its file, knows the game's nodes, and loses no version", async ({
  page,
  served: { path, stop },
}) => {
  const nameOnDisk = () => JSON.parse(readFileSync(path, "utf8")).name;
  const writeName = (name: string) =>
    writeFileSync(path, JSON.stringify({ cuewire: 2, name, graphs: [{ name: "main" }] }));
  await expect(title(page)).toHaveValue("door");
  expect(existsSync(path)).toBe(false);
  await addNode(page, "Ring Bell", [200, 100]);
  await showDock(page, "Problems");
  await expect(page.getByRole("list", { name: "Problems" })).toHaveText(/^Nothing can start this node/);
  await saved(page);
  expect(readFileSync(path, "utf8")).toContain('"type": "bell"');

  await test.step("a change on disk is shown", async () => {
    writeName("pulled");
    await expect(notices(page)).toContainText("changed on disk");
    await expect(title(page)).toHaveValue("pulled");
  });

  await test.step("an unreadable version is neither shown nor written over", async () => {
    writeFileSync(path, "<<<<<<< HEAD\n{}");
    await expect(notices(page)).toContainText("conflict marker");
    await title(page).fill("mine");
    await expect(page.getByRole("banner")).toContainText("Not saved");
    expect(readFileSync(path, "utf8")).toContain("<<<<<<<");
  });

  await test.step("with edits on both sides the designer chooses", async () => {
    writeName("merged");
    await notices(page).getByRole("button", { name: "Keep mine" }).click();
    await expect.poll(nameOnDisk).toBe("mine");
  });

  await test.step("edits outlive the server", async () => {
    stop();
    await title(page).fill("offline");
    await expect(notices(page)).toContainText("not answering");
    await chooseFromFileMenu(page, "Recent files…");
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
      /^offline not saved to disk/,
      /^merged the version on disk/,
      /^door before a change/,
    ]);
  });
});

test("edits that never reached the disk are offered next time, and kept when the disk's version is chosen", async ({
  page,
  context,
  served: { path },
}) => {
  await expect(title(page)).toHaveValue("door");
  await page.route("**/api/file*", (route) => route.abort());
  await title(page).fill("stranded");
  await expect(notices(page)).toContainText("not answering");
  const next = await context.newPage();
  await withoutWebGL(next);
  await next.goto(page.url());
  await notices(next).getByRole("button", { name: "Open them" }).click();
  await expect(title(next)).toHaveValue("stranded");
  await next.close();

  const theirs = JSON.stringify({ cuewire: 2, name: "theirs", graphs: [{ name: "main" }] });
  writeFileSync(path, theirs);
  await page.unrouteAll();
  await notices(page).getByRole("button", { name: "Use the one on disk" }).click();
  await expect(title(page)).toHaveValue("theirs");
  await saved(page);
  await chooseFromFileMenu(page, "Recent files…");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/^stranded not saved to disk/]);
  expect(readFileSync(path, "utf8")).toBe(theirs);
});

test("a version from disk is kept when Undo writes over it", async ({ page, served: { path } }) => {
  await expect(title(page)).toHaveValue("door");
  writeFileSync(path, JSON.stringify({ cuewire: 2, name: "theirs", graphs: [{ name: "main" }] }));
  await expect(title(page)).toHaveValue("theirs");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(title(page)).toHaveValue("door");
  await title(page).fill("mine");
  await expect.poll(() => JSON.parse(readFileSync(path, "utf8")).name).toBe("mine");
  await saved(page);
  await chooseFromFileMenu(page, "Recent files…");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /^theirs the version on disk/,
    /^door before a change/,
  ]);
});

test("edits outlive a stalled server, and one that restarts", async ({ page, context, served: { path } }) => {
  const asksBeforeClosing = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  const storedNames = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open("cuewire-files");
          opening.onsuccess = () => {
            const reading = opening.result.transaction("files").objectStore("files").getAll();
            reading.onsuccess = () => resolve(reading.result.map(({ name }) => name));
          };
        }),
    );
  await expect(title(page)).toHaveValue("door");
  expect(await asksBeforeClosing()).toBe(false);
  const stalled: Route[] = [];
  await page.route("**/api/file*", (route) => void stalled.push(route));
  await expect.poll(() => stalled.length).toBe(1);
  for (const name of ["first", "second"]) {
    await title(page).fill(name);
    await expect.poll(storedNames).toEqual([name]);
    expect(await asksBeforeClosing()).toBe(true);
  }

  await test.step("a new token is not promised to mend itself", async () => {
    const refuse = (route: Route) => route.continue({ url: route.request().url().replace("token=", "token=old") });
    await page.route("**/api/file*", refuse);
    await refuse(stalled[0]!);
    await expect(notices(page)).toContainText("This page cannot save again, but your edits are kept");
    await expect(notices(page)).not.toContainText("resumes");
    expect(existsSync(path)).toBe(false);
  });

  await test.step("they are offered although another file is newer, until that is declined", async () => {
    const next = await context.newPage();
    await withoutWebGL(next);
    await next.goto(`${page.url()}&new`);
    await title(next).fill("newer");
    await expect(next).toHaveURL(/file=/);
    await next.goto(page.url());
    await notices(next).getByRole("button", { name: "Stop reminding me" }).click();
    await chooseFromFileMenu(next, "Recent files…");
    await expect(next.getByRole("dialog")).toContainText("second not saved to disk");
  });
});
