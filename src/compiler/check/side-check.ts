import type { Expression } from "acorn";
import type { Declarations } from "../../document/declarations.ts";
import type { Place } from "../../document/diagnostics.ts";
import type { NameLocation } from "../../document/name-ids.ts";
import { type LayerShape, NONE } from "../../runtime/engine/program.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import type { ValueOrigin } from "../expression/environment.ts";
import { parseExpression } from "../expression/parse.ts";
import { ConstantPool } from "./constants.ts";
import { type FlowNode, noteType, placeOf, type Port } from "./flow.ts";
import { portIdentity, valueIdentity } from "./identities.ts";
import { OriginFinder, suppliedType } from "./origins.ts";
import { meaningOf, ReferenceList } from "./references.ts";
import { Reporter } from "./reporter.ts";
import { nodeTarget } from "./targets.ts";

export interface FreeName {
  readonly kind: "tag" | "entity";
  readonly name: string;
  readonly place: Place;
  readonly at: NameLocation;
  /** The node gives it to an entity, as opposed to looking for it. */
  readonly gives: boolean;
}

/** What all the readings of one side share. */
export class SideCheck {
  readonly constants = new ConstantPool();
  origins: Pick<OriginFinder, "find"> = new OriginFinder();
  /** Each tag and entity id that a node spells. Nothing declares them, so they are judged once all are known. */
  readonly freeNames: FreeName[] = [];
  /** The State nodes of behaviours, by id. */
  behaviourStates = new Map<string, FlowNode[]>();
  readonly signalReads: [at: Port, origin: ValueOrigin][] = [];
  /** The channels that some re-checked condition reads. Writes to the others need tell nobody. */
  readonly watchedChannels = new Set<number>();
  /** The enums and tables that expressions name. */
  readonly namedData = new Set<string>();
  /** Checks that must wait until every type is known. */
  readonly deferred: (() => void)[] = [];
  formulaReadings = 0;
  private readonly trees = new Map<string, Expression>();
  private readonly layerShapeIndices = new Map<Port, number>();

  constructor(
    readonly declarations: Declarations,
    readonly reporter: Reporter,
    readonly traced = false,
    readonly references?: ReferenceList,
  ) {}

  /** The same check, for readings whose mistakes and code are of no interest. */
  silently(): SideCheck {
    const silent = new SideCheck(this.declarations, new Reporter(), false, this.references);
    return Object.assign(silent, { origins: this.origins, behaviourStates: this.behaviourStates });
  }

  parse(text: string): Expression {
    let tree = this.trees.get(text);
    if (!tree) this.trees.set(text, (tree = parseExpression(text)));
    return tree;
  }

  /** Notes a text that names something of a kind, in a field of a node. */
  refer(kind: string, name: string, node: FlowNode, within: Place, at: NameLocation): void {
    const states = kind === "state" ? (this.behaviourStates.get(name) ?? []) : undefined;
    this.references?.add(
      at,
      name,
      meaningOf(kind, ...new Set(states?.map(nodeTarget) ?? node.scope.declarations.targetsOf(kind, name))),
    );
    if ((kind !== "tag" && kind !== "entity") || name === "") return;
    const spec = within.row === undefined ? node.shape.fields.get(within.field!) : undefined;
    const gives = spec?.gives === true && spec.refers === kind;
    this.freeNames.push({ kind, name, place: { ...placeOf(node), ...within }, at, gives });
  }

  /** The output's index among the layer shapes, or NONE if it adds nothing. */
  layerShapeOf(output: Port): number {
    if (!output.spec.adds) return NONE;
    if (!this.layerShapeIndices.has(output)) this.layerShapeIndices.set(output, this.layerShapeIndices.size);
    return this.layerShapeIndices.get(output)!;
  }

  /** Takes an output's index and types from a program that has been compiled already. */
  adoptLayerShape(output: Port, index: number, { names, types }: LayerShape): void {
    this.layerShapeIndices.set(output, index);
    for (const [i, name] of names.entries()) {
      const added = output.spec.adds![name]!;
      if (typeof added !== "object") continue;
      if ("typeOf" in added) noteType(output.node, added.typeOf, types[i]!);
      else noteType(output.node, added.itemOf, `${types[i]!}[]` as ValueType);
    }
  }

  layerShapes(): LayerShape[] {
    return Array.from(this.layerShapeIndices.keys(), (output) => {
      const names = suppliedNames(output);
      const uids = names.map((name) => valueIdentity(output, name));
      const portUid = portIdentity(output);
      return {
        node: output.node.index,
        port: output.name,
        ...(portUid !== output.name && { portUid }),
        names,
        ...(uids.some((uid, i) => uid !== names[i]) && { uids }),
        types: names.map((name) => suppliedType(output, name)!),
        loops: output.loops,
      };
    });
  }
}

/** The names of the values that an output adds, in the order that a signal holds them. `who` is held apart. */
export function suppliedNames(output: Port): string[] {
  return Object.keys(output.spec.adds ?? {}).filter((name) => name !== "who");
}
