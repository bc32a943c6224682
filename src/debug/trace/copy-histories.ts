import type { Engine } from "../../runtime/engine/engine.ts";
import { ACTIVE, type Instance, type Template } from "../../runtime/engine/instance.ts";
import { History } from "./history.ts";

/** Of each behaviour, only so many running copies have their past kept. */
export const MOST_REMEMBERED = 64;

/** By the behaviour's first node, and then by the copy's serial. */
export type SavedCopyHistories = ReadonlyMap<number, ReadonlyMap<number, History>>;

/**
 * What has happened in each copy of one engine's behaviours. A copy is remembered from its start or not at all, so that
 * no history has a hole in it. The others have one that lasts for a tick or an input.
 */
export class CopyHistories {
  private readonly remembered = new Map<Template, Map<Instance, History>>();
  private readonly passing = new Map<Instance, History>();

  constructor(
    engine: Engine,
    /** The id of an entity whose copies are remembered however many others there are. */
    private readonly followed: string | undefined,
    saved?: SavedCopyHistories,
  ) {
    // A recording may begin with copies running.
    for (const template of new Set(saved ? [] : engine.nodes.map(({ template }) => template)))
      if (template !== engine.root.template) for (const copy of template.instances()) this.begin(copy);
    for (const [first, bySerial] of saved ?? []) {
      const template = engine.templateOf(first);
      for (const copy of template.instances())
        if (bySerial.has(copy.serial)) this.rememberedOf(template).set(copy, new History(bySerial.get(copy.serial)));
    }
  }

  /** How many nodes' histories it holds. */
  get size(): number {
    let size = 0;
    for (const histories of this.remembered.values()) for (const { nodes } of histories.values()) size += nodes.size;
    return size;
  }

  /** Call as a copy starts. */
  begin(copy: Instance): void {
    const histories = this.rememberedOf(copy.template);
    if (histories.size >= MOST_REMEMBERED)
      for (const other of histories.keys()) if (!isRunning(other)) histories.delete(other);
    if (histories.size < MOST_REMEMBERED || this.isFollowed(copy)) histories.set(copy, new History());
  }

  of(copy: Instance): History {
    const known = this.rememberedOf(copy.template).get(copy) ?? this.passing.get(copy);
    if (known) return known;
    const history = new History();
    (this.isFollowed(copy) ? this.rememberedOf(copy.template) : this.passing).set(copy, history);
    return history;
  }

  remembers(copy: Instance): boolean {
    return this.rememberedOf(copy.template).has(copy) || this.isFollowed(copy);
  }

  /** The running copies of a behaviour that are remembered. */
  among(template: Template): Instance[] {
    return [...this.rememberedOf(template).keys()].filter(isRunning).sort((a, b) => a.serial - b.serial);
  }

  /** The history of a copy that is remembered, by its serial. */
  find(template: Template, serial: number): History | undefined {
    for (const [copy, history] of this.rememberedOf(template)) if (copy.serial === serial) return history;
    return undefined;
  }

  /** Call before each tick and each input. */
  forgetPassing(): void {
    if (this.passing.size > 0) this.passing.clear();
  }

  save(): SavedCopyHistories {
    const saved = new Map<number, Map<number, History>>();
    for (const [template, histories] of this.remembered) {
      const bySerial = new Map<number, History>();
      for (const [copy, history] of histories) {
        bySerial.set(copy.serial, history);
        histories.set(copy, new History(history));
      }
      saved.set(template.nodes[0]!.index, bySerial);
    }
    return saved;
  }

  private isFollowed({ self }: Instance): boolean {
    return self !== null && self.id === this.followed;
  }

  private rememberedOf(template: Template): Map<Instance, History> {
    let histories = this.remembered.get(template);
    if (!histories) this.remembered.set(template, (histories = new Map<Instance, History>()));
    return histories;
  }
}

function isRunning({ states }: Instance): boolean {
  return (states[0]! & ACTIVE) !== 0;
}
