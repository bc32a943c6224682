/** Measures of the editor's page, for a session whose Performance domain is enabled. */
import type { CDPSession, Page } from "@playwright/test";
import { timeline } from "../../test/browser/preview-helpers.ts";
import { median, sized } from "../measure.ts";

export async function metrics(cdp: CDPSession): Promise<Record<string, number>> {
  const { metrics: list } = await cdp.send("Performance.getMetrics");
  return Object.fromEntries(list.map(({ name, value }) => [name, value]));
}

/** Main-thread time, and time on the clock, from an action until the timeline has caught up with it. */
export async function timed(
  page: Page,
  cdp: CDPSession,
  act: () => Promise<void>,
): Promise<{ cpu: number; wall: number }> {
  const watch = await timeline(page).evaluateHandle((slider) => ({
    done: new Promise<number>((resolve) => {
      let began = 0;
      for (const name of ["pointerdown", "keydown"])
        addEventListener(name, () => (began = performance.now()), { capture: true, once: true });
      const observer = new MutationObserver(() => {
        if (slider.getAttribute("aria-busy") === "true") return;
        observer.disconnect();
        resolve(performance.now() - began);
      });
      observer.observe(slider, { attributeFilter: ["aria-busy"] });
    }),
  }));
  const before = await metrics(cdp);
  await act();
  const wall = await watch.evaluate(({ done }) => done);
  return { cpu: ((await metrics(cdp)).TaskDuration! - before.TaskDuration!) * 1000, wall };
}

export function spread(samples: readonly { cpu: number; wall: number }[]): string {
  const figures = (key: "cpu" | "wall"): string => {
    const values = samples.map((sample) => sample[key]);
    return `median ${median(values).toFixed(0)} ms, worst ${Math.max(...values).toFixed(0)} ms`;
  };
  return `${figures("wall")} (main thread: ${figures("cpu")})`;
}

export async function seeks(page: Page, cdp: CDPSession): Promise<string> {
  const { x, y } = (await timeline(page).boundingBox())!;
  const recorded = await page.locator(".timeline-recorded").evaluate((rect) => rect.getBoundingClientRect().width);
  const samples = [];
  for (let i = 1; i <= sized(30, 2); i++) {
    await page.mouse.move(x + recorded * ((i * 0.618) % 1), y + 10);
    samples.push(await timed(page, cdp, () => page.mouse.down()));
    await page.mouse.up();
    await page.waitForTimeout(300);
  }
  return spread(samples);
}

export async function heapMegabytes(cdp: CDPSession): Promise<string> {
  await cdp.send("HeapProfiler.collectGarbage");
  return ((await metrics(cdp)).JSHeapUsedSize! / 1e6).toFixed(0);
}
