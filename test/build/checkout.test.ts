import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const git = (...args: string[]) => execFileSync("git", args, { encoding: "utf8" });

test("a checkout with Windows' core.autocrlf has the same bytes as any other", () => {
  const folder = mkdtempSync(join(tmpdir(), "cuewire-checkout-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const setting of ["true", "false"])
    git("-c", `core.autocrlf=${setting}`, "checkout-index", "--all", `--prefix=${folder}/${setting}/`);
  const paths = git("ls-files", "-z").split("\0").filter(Boolean);
  const bytes = (setting: string, path: string) => readFileSync(join(folder, setting, path));
  expect(paths).toContain("test/stored/recording-1.cuerec");
  expect(paths.filter((path) => !bytes("true", path).equals(bytes("false", path)))).toEqual([]);
});
