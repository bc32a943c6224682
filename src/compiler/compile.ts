import type { NodeLibrary, NodeType } from "../definition/node.ts";
import { CompileError, type Diagnostic } from "../document/diagnostics.ts";
import { asDocument, decodeText, parseDocument } from "../document/parse.ts";
import type { CuewireDocument } from "../document/schema.ts";
import type { ServiceType } from "../runtime/engine/options.ts";
import {
  type GeneratedFunction,
  loadSide,
  type Program,
  type Side,
  type SideProgram,
} from "../runtime/engine/program.ts";
import { linkSides } from "../runtime/link.ts";
import * as operations from "../runtime/operations.ts";
import { own } from "../runtime/values/types.ts";
import type { Analysis } from "./check/analyze.ts";
import { emitSide, type EmittedSide } from "./emit/emit.ts";
import { sharedTables } from "./emit/shared-tables.ts";

/** A program as plain data, which can cross to or from a worker. */
export interface EmittedProgram extends Readonly<Record<Side, EmittedSide>> {
  readonly warnings: readonly Diagnostic[];
}

export interface CompiledProgram extends Program {
  readonly warnings: readonly Diagnostic[];
  /** The generated JavaScript of each side. */
  readonly source: Readonly<Record<Side, string>>;
}

/** Throws a CompileError for text, bytes or an object that is not a document. */
export function toDocument(file: string | object): CuewireDocument {
  if (ArrayBuffer.isView(file) || file instanceof ArrayBuffer) return parseDocument(decodeText(file as Uint8Array));
  return typeof file === "string" ? parseDocument(file) : asDocument(file);
}

/** Throws a CompileError if the analysis found an error. */
export function emitProgram({ server, client, playback, diagnostics, failed }: Analysis): EmittedProgram {
  if (failed) throw new CompileError(diagnostics);
  const shared = sharedTables(client, playback.table);
  return {
    server: emitSide(server, playback.linked, shared.server),
    client: emitSide(client, playback.linked, shared.client),
    warnings: diagnostics,
  };
}

export function loadProgram({ server, client, warnings }: EmittedProgram, library: NodeLibrary): CompiledProgram {
  const nodeTypes = [...library.values()];
  return {
    ...linkSides(evaluate(server, nodeTypes), evaluate(client, nodeTypes)),
    warnings,
    source: { server: server.source, client: client.source },
  };
}

export function evaluate({ tables, source }: EmittedSide, nodeTypes: readonly NodeType[]): SideProgram {
  const services = tables.services.map((name) => own<unknown>(operations, name) as ServiceType);
  return loadSide(tables, loadFunctions(source), nodeTypes, services);
}

export function loadFunctions(source: string): GeneratedFunction[] {
  // oxlint-disable-next-line typescript/no-implied-eval
  const create = new Function(...Object.keys(operations), `"use strict";return ${source}`) as (
    ...used: unknown[]
  ) => GeneratedFunction[];
  return create(...Object.values(operations));
}
