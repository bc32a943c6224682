import { expect, test } from "vitest";
import { freePort, openPage, output, serve } from "../cli/programs.ts";

const VITE = "node_modules/vite/bin/vite.js";

test("the three.js game plays, saves and loads under a strict content security policy", async () => {
  output("node", [VITE, "build", "hosts/three"]);
  const port = String(await freePort());
  await serve("node", [VITE, "preview", "hosts/three", "--host", "127.0.0.1", "--port", port], /Local/);
  const { page, errors } = await openPage();
  const response = await page.goto(`http://127.0.0.1:${port}/`);
  expect(response!.headers()["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
  const status = () => page.getByRole("status").first().textContent();
  await expect.poll(status).toBe("Score 0, gems 4");

  // Two gems lie straight ahead. The custom node makes the second worth double.
  await page.keyboard.down("ArrowUp");
  await page.getByText("Combo x2").waitFor();
  await page.keyboard.up("ArrowUp");
  await page.getByRole("button", { name: "Save" }).dispatchEvent("click");
  await page.screenshot({ path: "test-results/three-host.png" });

  await page.reload();
  await expect.poll(status).toBe("Score 0, gems 4");
  await page.getByRole("button", { name: "Load" }).click();
  await page.getByText("Score 30, gems 2").waitFor();
  // The waits that grow the gems back were saved too.
  await page.getByText("Score 30, gems 4").waitFor({ timeout: 60_000 });
  expect(errors).toEqual([]);
});
