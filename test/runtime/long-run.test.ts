import { expect, test } from "vitest";
import { longRun } from "./crowd.ts";
import { filesIn } from "./graphs.ts";

test.each(Object.entries(filesIn("examples")))(
  "%s, with players coming and going, neither drifts nor grows nor minds being restored",
  (_name, document) => {
    const sizes = [];
    const plain = longRun(document, 400, {
      onQuarter: (sandbox) => sizes.push(sandbox.server.snapshot().entities.length),
    });
    expect(plain.beats).toBe(4000);
    expect(Math.max(...sizes)).toBeLessThan(20 + (document.scene.props?.length ?? 0));
    expect(longRun(document, 400, { restores: 20 })).toEqual(plain);
  },
);
