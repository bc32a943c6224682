import type { Expression } from "acorn";
import type { Declarations } from "../../document/declarations.ts";
import { NONE, type LayerShape } from "../../runtime/engine/program.ts";
import { parseExpression } from "../expression/parse.ts";
import { ConstantPool } from "./constants.ts";
import type { Port } from "./flow.ts";
import { OriginFinder, suppliedType } from "./origins.ts";
import type { Reporter } from "./reporter.ts";

/** What all the readings of one side share. */
export class SideCheck {
  readonly constants = new ConstantPool();
  readonly origins = new OriginFinder();
  /** The channels that some re-checked condition reads. Writes to the others need tell nobody. */
  readonly watchedChannels = new Set<number>();
  /** Checks that must wait until every type is known. */
  readonly deferred: (() => void)[] = [];
  formulaReadings = 0;
  private readonly trees = new Map<string, Expression>();
  private readonly layerShapeIndices = new Map<Port, number>();

  constructor(
    readonly declarations: Declarations,
    readonly reporter: Reporter,
    readonly traced: boolean,
  ) {}

  parse(text: string): Expression {
    let tree = this.trees.get(text);
    if (!tree) this.trees.set(text, (tree = parseExpression(text)));
    return tree;
  }

  /** The output's index among the layer shapes, or NONE if it adds nothing. */
  layerShapeOf(output: Port): number {
    if (!output.spec.adds) return NONE;
    if (!this.layerShapeIndices.has(output)) this.layerShapeIndices.set(output, this.layerShapeIndices.size);
    return this.layerShapeIndices.get(output)!;
  }

  layerShapes(): LayerShape[] {
    return Array.from(this.layerShapeIndices.keys(), (output) => {
      const names = suppliedNames(output);
      return {
        node: output.node.index,
        port: output.name,
        names,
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
