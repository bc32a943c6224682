import { NONE, type Tables } from "../../runtime/engine/program.ts";
import type { CheckedSide } from "../check/check-side.ts";
import type { Port } from "../check/flow.ts";
import { BlockPrinter, type Exits } from "./blocks.ts";
import type { FunctionTable, Placed } from "./functions.ts";

/** Nodes and formulas in one function. V8 will not optimise a function much larger than this. */
const CHUNK_SIZE = 256;

interface Block {
  readonly port: Port;
  readonly chunk: Chunk;
  readonly label: number;
  code: string;
  entry: number;
}

interface Chunk {
  readonly blocks: Block[];
  size: number;
  placed?: Placed;
}

/**
 * Lays each trigger's blocks out in flow order, in functions of bounded size. A wire to a later block of the same
 * function is a `break`. Any other goes through the engine's stack, so neither code nor calls nest with the graph.
 */
export class ChunkLayout implements Exits {
  readonly stop = "break x;";
  private readonly blocks: (Block | undefined)[];
  private readonly chunks: Chunk[] = [];
  private readonly entered: Block[] = [];

  constructor(private readonly side: CheckedSide) {
    this.blocks = side.ordered.map(() => undefined);
    const triggers = triggersOf(side.ordered);
    const filling = new Map<number, Chunk>();
    for (const port of side.ordered) {
      if (!this.needsBlock(port)) continue;
      const trigger = triggers[port.order]!;
      const size = 1 + (side.arrivals.get(port)?.size ?? 0);
      let chunk = filling.get(trigger);
      if (!chunk || chunk.size + size > CHUNK_SIZE) {
        filling.set(trigger, (chunk = { blocks: [], size: 0 }));
        this.chunks.push(chunk);
      }
      chunk.size += size;
      chunk.blocks.push((this.blocks[port.order] = { port, chunk, label: chunk.blocks.length, code: "", entry: NONE }));
    }
    const printer = new BlockPrinter(side, this);
    for (const block of this.blocks) if (block) block.code = printer.print(block.port);
  }

  /** The entry by which the engine can start at a port, or NONE if nothing would happen there. */
  entryOf(port: Port): number {
    const block = this.blocks[port.order];
    if (!block) return NONE;
    if (block.entry === NONE) block.entry = this.entered.push(block) - 1;
    return block.entry;
  }

  jump(from: Port, to: Port): string {
    const source = this.blocks[from.order]!;
    const target = this.blocks[to.order];
    return target?.chunk === source.chunk && target.label > source.label
      ? `break b${target.label};`
      : this.defer(to) + this.stop;
  }

  defer(to: Port): string {
    const entry = this.entryOf(to);
    return entry === NONE ? "" : `m.push(E[${this.side.check.constants.mark(entry)}],s);`;
  }

  /** Call once every entry has been asked for. The rows are ready after the table has been finished. */
  place(functions: FunctionTable): () => Tables["entries"] {
    for (const chunk of this.chunks) chunk.placed = functions.add(printChunk(chunk));
    return () =>
      this.entered.map(({ chunk, label, port }) => [
        chunk.placed!.code,
        chunk.placed!.constants,
        label,
        port.node.index,
      ]);
  }

  private needsBlock(port: Port): boolean {
    if (!port.node.scope.runs) return false;
    if (port.isInput) return port.before.length > 0;
    // A structural node's outputs are printed within the block of its input.
    const isInline = port.node.type.emit !== undefined && !port.spontaneous;
    return !isInline && (port.after.length > 0 || this.side.check.traced);
  }
}

function printChunk({ blocks }: Chunk): string {
  let opening = "";
  let cases = "";
  let body = "";
  for (const { label, entry, code } of blocks) {
    if (label > 0) opening = `b${label}:{${opening}`;
    if (label > 0 && entry !== NONE) cases += `case ${label}:break b${label};`;
    body += `\n${label > 0 ? "}" : ""}{${code}}`;
  }
  return `let n=0;x:{${opening}${cases && `switch(e.label){${cases}}`}${body}}\nm.steps+=n`;
}

/** For each port by its order, a number shared by all the ports that signals join it to. */
function triggersOf(ordered: readonly Port[]): Int32Array {
  const triggers = new Int32Array(ordered.length).fill(NONE);
  for (const start of ordered) {
    if (triggers[start.order] !== NONE) continue;
    const reached: Port[] = [];
    const reach = (port: Port): void => {
      if (triggers[port.order] !== NONE) return;
      triggers[port.order] = start.order;
      reached.push(port);
    };
    reach(start);
    for (const port of reached) {
      port.before.forEach(reach);
      port.after.forEach(reach);
    }
  }
  return triggers;
}
