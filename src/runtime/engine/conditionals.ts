import { Conditional, type Trigger } from "./conditional.ts";
import type { Engine } from "./engine.ts";
import type { Instance, Template } from "./instance.ts";
import type { ServiceType } from "./options.ts";
import { nodeUid, NONE } from "./program.ts";
import type { Restorer } from "./restore.ts";
import type { SavedInstance } from "./snapshot-format.ts";

/** The file's Start, After, Every and When nodes. Each has a Conditional in an instance once it has been armed there. */
export class Conditionals {
  /** Set by the behaviours' service: makes what listens for one row in all of its copies. */
  listenInCopies: ((row: number, index: number) => { hasSleepers: boolean }) | undefined;
  private readonly rowsOf = new Map<Template, number[]>();
  /** By row: its index among an instance's conditionals. */
  private readonly indices: readonly number[];
  private readonly triggers: (Trigger | undefined)[];

  constructor(private readonly engine: Engine) {
    const { tables, root } = engine;
    this.triggers = tables.conditionals.map(() => undefined);
    this.indices = tables.conditionals.map(({ node }, row) => {
      const template = engine.templateOf(node);
      const rows = this.rowsOf.get(template) ?? this.rowsOf.set(template, []).get(template)!;
      template.blank.conditionals.push(undefined);
      return rows.push(row) - 1;
    });
    for (const row of this.rowsIn(root))
      if (tables.conditionals[row]!.state === NONE && !engine.options.snapshot) this.make(row, root).arm();
  }

  rowsIn({ template }: Instance): readonly number[] {
    return this.rowsOf.get(template) ?? [];
  }

  at(row: number, instance: Instance): Conditional | undefined {
    return instance.conditionals[this.indices[row]!];
  }

  make(row: number, instance: Instance): Conditional {
    const trigger = (this.triggers[row] ??= this.triggerFor(row, instance));
    return (instance.conditionals[this.indices[row]!] ??= new Conditional(trigger, instance));
  }

  private triggerFor(row: number, instance: Instance): Trigger {
    const { engine } = this;
    const { periodMicros, repeat, priority, condition, entry } = engine.tables.conditionals[row]!;
    const reader = engine.program.readers[condition];
    const siblings = instance !== engine.root && reader ? this.listenInCopies!(row, this.indices[row]!) : undefined;
    return { engine, periodMicros, repeat, priority, reader, entry: engine.program.entries[entry], siblings };
  }

  /** Disarms it, and lets it go. */
  drop(row: number, instance: Instance): void {
    this.at(row, instance)?.disarm();
    instance.conditionals[this.indices[row]!] = undefined;
  }

  saveInstance(instance: Instance, saved: SavedInstance, uidOf: (node: number) => string): void {
    for (const row of this.rowsIn(instance)) {
      const { node, state, periodMicros } = this.engine.tables.conditionals[row]!;
      const conditional = this.at(row, instance);
      const due = conditional?.nextCheck ?? NONE;
      // One that is over is not loaded, so nothing more of it is saved.
      const { place = 0, instant = false, faulting = false, pause } = due === NONE ? {} : conditional!;
      saved.conditionals.push({
        path: uidOf(node),
        periodMicros,
        due,
        place,
        instant,
        faulting,
        ...(!this.engine.isOpen(state, instance) && { isIdle: true }),
        ...(pause && { pause: { ...pause } }),
      });
    }
  }

  loadInstance(instance: Instance, saved: SavedInstance, restorer: Restorer): void {
    const { engine } = this;
    const byUid = new Map(saved.conditionals.map((each) => [each.path, each]));
    for (const row of this.rowsIn(instance)) {
      const { node, state, repeat, periodMicros } = engine.tables.conditionals[row]!;
      const before = byUid.get(nodeUid(engine.tables, node));
      if (!engine.isOpen(state, instance)) {
        if (before && before.due !== NONE) restorer.drop("the schedule of", before.path, "its state is not active");
      } else if (!before || before.isIdle || (before.due === NONE && repeat)) this.make(row, instance).arm();
      else if (before.due !== NONE) {
        const conditional = this.make(row, instance);
        conditional.place = before.place;
        conditional.faulting = before.faulting;
        conditional.listen(!before.pause);
        // An edited period counts from the last check.
        const due = before.due < 0 ? before.due : Math.max(0, before.due - before.periodMicros + periodMicros);
        restorer.book(conditional, due, before.instant, before.pause);
      }
    }
  }
}

export const CONDITIONALS: ServiceType<Conditionals> = {
  name: "conditionals",
  create: (engine) => new Conditionals(engine),
};
