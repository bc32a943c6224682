/** Finds the format of a message for a running program, which links the codecs only if its file needs them. */
import type { Engine } from "../engine/engine.ts";
import type { SideProgram } from "../engine/program.ts";
import type { MessageFormat } from "./codec/message-format.ts";
import { defaultFormat } from "./default-format.ts";
import type { MessageName } from "./format/fields.ts";

/** The side of a program that has a profile or messages of its own. */
export interface SideWithCodecs extends SideProgram {
  codecOf?(message: string): MessageFormat;
}

export function formatOf({ program }: Engine, message: string): MessageFormat {
  return (program as SideWithCodecs).codecOf?.(message) ?? defaultFormat(message as MessageName);
}
