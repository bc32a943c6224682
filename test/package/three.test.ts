import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { BROWSER_ARGS } from "../../scripts/find-browser.js";
import { folderWith, freePort, openPage, output, ROOT, serve } from "../cli/programs.ts";
import { file, graph } from "../runtime/graphs.ts";
import { install } from "./game.ts";

const VITE = "node_modules/vite/bin/vite.js";
const SOFTWARE_WEBGPU = [
  ...BROWSER_ARGS,
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

async function built(folder: string, three: string) {
  install(folder, `vite@${manifest.devDependencies.vite}`, `three@${three}`);
  output("node", [VITE, "build"], folder);
  const port = String(await freePort());
  await serve("node", [VITE, "preview", "--host", "127.0.0.1", "--port", port], /Local/, { cwd: folder });
  const { page, errors } = await openPage(SOFTWARE_WEBGPU);
  page.setDefaultTimeout(90_000);
  await page.goto(`http://127.0.0.1:${port}/`);
  return { page, errors };
}

test("the three.js host plays with the oldest three.js that the package claims", async () => {
  const folder = folderWith({ "package.json": { type: "module" } });
  cpSync(join(ROOT, "hosts/three"), folder, { recursive: true });
  const { page, errors } = await built(folder, manifest.peerDependencies.three.replace(">=", ""));
  await page.getByText("Score 0, gems 4").waitFor();
  await page.keyboard.down("ArrowUp");
  await page.getByText("Combo x2").waitFor();
  expect(errors).toEqual([]);
});

const at = (x) => ({ position: [x, 0, 0] });
const EFFECTS = {
  sprite: ["sprite", { ...at(-150), color: "#00ff00", size: 90, life: 9 }],
  smoke: ["particles", { ...at(-75), style: "smoke", color: "#ffffff" }],
  beam: ["beam", { position: [0, -60, 0], end: [0, 60, 0], width: 20, color: "#ff0000", life: 9 }],
  decal: ["decal", { ...at(75), decal: "scorch", size: 60 }],
  box: ["tempModel", { ...at(150), model: "debris", velocity: [0, 0, 0] }],
};

/** Gives the colour in the middle of each effect, and then of the background. */
const PAGE = `import { createRuntime, localClient } from "cuewire/runtime";
import { EffectRenderer } from "cuewire/three";
import { Color, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { WebGPURenderer } from "three/webgpu";
import program from "./effects.cuewire.json";
window.colorsWith = async (kind) => {
  const renderer = kind === "WebGL" ? new WebGLRenderer() : await new WebGPURenderer({ forceWebGL: kind === "fallback" }).init();
  renderer.setSize(400, 400);
  const camera = new PerspectiveCamera(90, 1, 1, 1000);
  camera.position.z = 200;
  const effects = new EffectRenderer();
  const scene = Object.assign(new Scene().add(effects.object), { background: new Color("#404080") });
  const runtime = createRuntime(program);
  runtime.tick(0.2);
  effects.draw(localClient(runtime).showing.effects, 0.2, camera);
  renderer.render(scene, camera);
  const context = new OffscreenCanvas(400, 400).getContext("2d");
  context.drawImage(renderer.domElement, 0, 0);
  const colors = [50, 125, 200, 275, 350, 390].map((x) => [...context.getImageData(x, 200, 1, 1).data].slice(0, 3));
  return { colors, isWebGPU: renderer.backend?.isWebGPUBackend === true };
};`;

test("WebGPURenderer draws each kind of effect much as WebGLRenderer does", async () => {
  const folder = folderWith({
    "package.json": { type: "module" },
    "vite.config.js": 'import cuewire from "cuewire/vite"; export default { plugins: [cuewire()] };',
    "index.html": '<script type="module" src="./page.js"></script>',
    "page.js": PAGE,
    "effects.cuewire.json": file({}, graph({ go: ["start"], ...EFFECTS }, ["go", ...Object.keys(EFFECTS)].join(" > "))),
  });
  const { page, errors } = await built(folder, manifest.devDependencies.three);
  const apart = (a, b) => Math.max(...a.map((part, i) => Math.abs(part - b[i])));
  const { colors: wanted } = await page.evaluate("colorsWith('WebGL')");
  for (const color of wanted.slice(0, -1)) expect(apart(color, wanted.at(-1))).toBeGreaterThan(50);
  for (const kind of ["fallback", "WebGPU"]) {
    const { colors, isWebGPU } = await page.evaluate(`colorsWith("${kind}")`);
    expect(isWebGPU).toBe(kind === "WebGPU");
    for (const [i, color] of colors.entries()) expect(apart(color, wanted[i])).toBeLessThan(50);
  }
  expect(errors).toEqual([]);
});
