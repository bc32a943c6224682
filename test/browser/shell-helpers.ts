import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { expect, type Locator, type Page } from "@playwright/test";

/** Waits until the problems and the running program are those of the latest edit. */
export async function waitUntilChecked(page: Page) {
  await expect(page.locator("[data-checking]")).toHaveAttribute("data-checking", "false");
}

/** Runs `cuewire edit`. The caller ends the process. */
export function startEditing(...args: string[]) {
  const command = ["--import", "tsx", "src/cli/main.ts", "edit", ...args, "--no-open"];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  return { child, url: once(createInterface(child.stdout), "line").then(([url]) => url) };
}

export async function openEmpty(page: Page) {
  await page.goto("/?new");
  await waitUntilChecked(page);
}

/** Drops files on an element, as a designer would. Objects are JSON. */
export async function dropFiles(target: Locator, files: Record<string, object | string>) {
  await target.evaluate(
    (element, texts) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of texts) dataTransfer.items.add(new File([text as BlobPart], name));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(
      ([name, each]) =>
        [name, typeof each === "string" || each instanceof Uint8Array ? each : JSON.stringify(each)] as const,
    ),
  );
}

export async function dropFile(page: Page, contents: object | string, name = "test.cuewire.json") {
  await dropFiles(page.locator("body"), { [name]: contents });
}

/** Loads the editor, unless it is loaded, and opens the document in it. */
export async function openDocument(page: Page, contents: object | string) {
  if (page.url() === "about:blank") await openEmpty(page);
  const frame = page.locator("[data-opening]");
  const before = await frame.getAttribute("data-opening");
  await dropFile(page, contents);
  await expect(frame).not.toHaveAttribute("data-opening", before!);
  await waitUntilChecked(page);
}

let nextExportAt = 0;

/** The text that Export gives. The focus stays where it is. */
export async function exportedText(page: Page) {
  // Chromium drops the eleventh download in a second.
  await setTimeout(Math.max(0, nextExportAt - Date.now()));
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export", exact: true }).dispatchEvent("click");
  const path = await (await download).path();
  nextExportAt = Date.now() + 101;
  return readFile(path, "utf8");
}

export async function currentDocument(page: Page) {
  return JSON.parse(await exportedText(page));
}

export async function showDock(page: Page, title: string) {
  await page.getByRole("tablist", { name: "Dock" }).getByRole("tab", { name: title }).click();
}

/** Replaces the text of an expression field. */
export async function typeExpression(field: Locator, text: string) {
  await field.click();
  const { keyboard } = field.page();
  await keyboard.press("ControlOrMeta+A");
  await keyboard.insertText(text);
}

export function inspector(page: Page) {
  return page.getByRole("region", { name: "Inspector" });
}

export async function saved(page: Page) {
  await expect(page.locator("[data-saving]")).toHaveAttribute("data-saving", "saved");
}

export async function chooseFromFileMenu(page: Page, item: string) {
  await page.getByRole("button", { name: /^File:/ }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

export const notices = (page: Page) => page.getByRole("region", { name: "Notices" });

/** What the editor gives each thing that it makes. */
export const NEW_UID = expect.stringMatching(/^[0-9a-z]{7}$/);

/** Opens the history, and gives its rows. */
export async function showHistory(page: Page) {
  await chooseFromFileMenu(page, "History…");
  return page.getByRole("list", { name: "Versions" }).getByRole("button");
}
