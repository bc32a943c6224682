import type { ActiveEffects, Shown } from "../effects/active-effects.ts";
import { MultiMap } from "../values/multi-map.ts";

/** Finds an entity's lasting effects without going through them all. */
class EffectsByEntity {
  private readonly keys = new MultiMap<string | null, string>();
  /** `order` counts up as keys come on. */
  private readonly entries = new Map<string, { entity: string | null; order: number }>();
  private nextOrder = 0;

  constructor(private readonly showing: ActiveEffects) {
    for (const key of showing.lasting.keys()) this.update(key);
    showing.onKeyChanged = (key) => this.update(key);
  }

  of(entities: readonly string[]): Shown[] {
    const orderOf = (key: string): number => this.entries.get(key)!.order;
    const keys = entities.flatMap((entity) => this.keys.get(entity)).sort((a, b) => orderOf(a) - orderOf(b));
    return keys.map((key) => this.showing.lasting.get(key)!);
  }

  private update(key: string): void {
    const before = this.entries.get(key);
    const effect = this.showing.lasting.get(key)?.effect;
    if (before) this.keys.delete(before.entity, key);
    if (!effect) return void this.entries.delete(key);
    this.entries.set(key, { entity: effect.entity, order: before?.order ?? this.nextOrder++ });
    this.keys.add(effect.entity, key);
  }
}

const indices = /* @__PURE__ */ new WeakMap<ActiveEffects, EffectsByEntity>();

/** The lasting effects whose records name these entities, in the order that their keys came on. */
export function lastingEffectsOf(showing: ActiveEffects, entities: readonly string[]): Shown[] {
  if (!indices.has(showing)) indices.set(showing, new EffectsByEntity(showing));
  return indices.get(showing)!.of(entities);
}
