import { join } from "node:path";
import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";
import { inGame } from "./game.ts";

/** From a node's hook, from a helper that hooks share, and from the helpers of the definition's own module. */
const WORDING = ["it was cooling down", "has a signal in its queue", "toPrecision(15)"];

async function wordingIn(entry) {
  const { folder } = inGame({ "game.js": `import * as all from "${entry}"; globalThis.all = all;` });
  const { output } = (await build({
    configFile: false,
    root: folder,
    logLevel: "warn",
    build: { write: false, rolldownOptions: { input: join(folder, "game.js") } },
  })) as Rolldown.RolldownOutput;
  return WORDING.filter((words) => output[0].code.includes(words));
}

test("the runtime that built games link to has none of Why's wording", async () => {
  expect(await wordingIn("cuewire")).toEqual(WORDING);
  expect(await wordingIn("cuewire/runtime")).toEqual([]);
});
