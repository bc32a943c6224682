import fc from "fast-check";
import { expect, test } from "vitest";
import { OpenFile } from "../../src/editor/files/open-file.ts";
import { HISTORY_LIMITS, versionsToDrop } from "../../src/editor/files/thinning.ts";
import { edit, redo, undo, useDocument } from "../../src/editor/stores/document.ts";

const titled = (name) => ({ cuewire: 2, name, graphs: [] });
const copy = (value) => JSON.parse(JSON.stringify(value));
const pageName = () => useDocument.getState().document.name;

/** A file whose contents are one title, and a history, both in memory. */
function world() {
  const disk = { text: "first", isDown: false, losesAnswers: false, writtenOver: [] };
  const held = () => {
    const revision = disk.text;
    if (revision === "" || revision === "<<<") return { kind: revision ? "unreadable" : "nothing", revision };
    return { kind: "document", revision, document: titled(revision) };
  };
  const backend = {
    id: "file",
    place: "disk",
    async read(revision) {
      if (disk.isDown) throw new Error("down");
      return revision === disk.text ? undefined : held();
    },
    async write({ name }, { revision }) {
      if (revision !== disk.text) return undefined;
      disk.writtenOver.push(disk.text);
      disk.text = name;
      if (disk.losesAnswers) throw new Error("lost");
      return name;
    },
  };
  const versions = new Map();
  let stored;
  const history = {
    async write(written, work) {
      for (const [{ id }, document] of written) versions.set(id, copy(document));
      stored = copy(work);
    },
  };
  const open = () => {
    const work = stored && { ...copy(stored), document: copy(versions.get(stored.version)) };
    return new OpenFile({ backend, history, held: held(), work, blank: titled("blank") });
  };
  return { disk, open, kept: () => Array.from(versions.values(), ({ name }) => name) };
}

const STEPS = [
  "edit",
  "undo",
  "redo",
  "pull",
  "delete",
  "conflict",
  "outage",
  "lossy",
  "reload",
  "mine",
  "theirs",
  "sync",
];

test("whatever befalls a file, Saved is true, no version is lost, and edits outlive a reload", async () => {
  const run = async (steps: [string, boolean][]) => {
    const { disk, open, kept } = world();
    let opened = open();
    const shown = new Set([pageName()]);
    for (const [i, [step, syncs]] of steps.entries()) {
      const isDiverged = opened.status === "diverged";
      if (step === "edit") edit("Edit", (draft) => void (draft.name = `edit ${i}`));
      if (step === "undo") undo();
      if (step === "redo") redo();
      if (step === "pull") disk.text = `pull ${i}`;
      if (step === "delete") disk.text = "";
      if (step === "conflict") disk.text = "<<<";
      if (step === "outage") disk.isDown = !disk.isDown;
      if (step === "lossy") disk.losesAnswers = !disk.losesAnswers;
      if (step === "mine" && isDiverged) opened.keepPage();
      if (step === "theirs" && isDiverged && opened.held.kind !== "unreadable") opened.followFile();
      if (step === "reload") {
        await opened.record();
        const [before, isUnwritten] = [pageName(), opened.hasEdits || ["", "<<<"].includes(disk.text)];
        opened.close();
        opened = open();
        if (isUnwritten) expect(pageName()).toBe(before);
      }
      shown.add(pageName());
      if (!syncs) continue;
      const [hadEdits, before] = [opened.hasEdits, pageName()];
      await opened.sync();
      shown.add(pageName());
      if (hadEdits) expect(pageName()).toBe(before);
      if (opened.status === "saved") expect(disk.text).toBe(pageName());
      expect(opened.status).not.toBe("saving");
      expect(kept()).toEqual(expect.arrayContaining([...shown]));
      expect(kept()).toEqual(expect.arrayContaining(disk.writtenOver.filter((text) => text !== "" && text !== "<<<")));
    }
    opened.close();
  };
  const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS, "edit"), fc.boolean()), { maxLength: 40, size: "max" });
  await fc.assert(fc.asyncProperty(steps, run), { seed: 1, numRuns: Number(process.env.CUEWIRE_RUNS ?? 500) });
});

test("a long history grows sparser towards its beginning, and keeps what came from the file", () => {
  const versions = Array.from({ length: 2000 }, (_, i) => ({
    at: -i * 1000,
    isRead: i % 400 === 399,
    contents: { size: 1 },
  }));
  const dropped = new Set(versionsToDrop(versions));
  const kept = versions.filter((version) => !dropped.has(version));
  expect(kept).toHaveLength(HISTORY_LIMITS.versions);
  expect(kept.slice(0, 100)).toEqual(versions.slice(0, 100));
  expect(kept.filter(({ isRead }) => isRead)).toHaveLength(5);
  const large = versions.slice(0, 10).map((version) => ({ ...version, contents: { size: HISTORY_LIMITS.bytes / 4 } }));
  expect(versionsToDrop(large)).toHaveLength(6);
});
