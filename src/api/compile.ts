import { problemsIn } from "../compiler/advice/advise.ts";
import { analyze } from "../compiler/check/analyze.ts";
import { type CompiledProgram, emitProgram, loadProgram, toDocument } from "../compiler/compile.ts";
import type { NodeType } from "../definition/node.ts";
import { CompileError, type Diagnostic } from "../document/diagnostics.ts";
import { createLibrary } from "../nodes/library.ts";

export interface CompileOptions {
  /** A game's own nodes, from `defineNode`. */
  nodes?: readonly NodeType[];
  /** Makes the program report each step to `onTrace`. It never changes a result. */
  trace?: boolean;
}

/** Compiles a graph file, given as text, as bytes or parsed. Throws a CompileError, which carries `diagnostics`. */
export function compile(file: string | object, { nodes, trace }: CompileOptions = {}): CompiledProgram {
  const library = createLibrary(nodes);
  return loadProgram(emitProgram(analyze(toDocument(file), library, { trace })), library);
}

/** Every error and warning in a graph file. A bad file never makes it throw. */
export function check(file: string | object, { nodes }: CompileOptions = {}): readonly Diagnostic[] {
  const library = createLibrary(nodes);
  try {
    return problemsIn(analyze(toDocument(file), library));
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown.diagnostics;
    throw thrown;
  }
}
