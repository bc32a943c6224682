import type { Signature } from "../runtime/engine/program.ts";
import type { ValueType } from "../runtime/values/types.ts";
import { identityIn, uidUnless } from "./identity.ts";
import type { ActionDocument, CallableDocument } from "./schema.ts";

/** An event, an action or a query. */
export interface Callable {
  readonly index: number;
  readonly name: string;
  readonly args: ReadonlyMap<string, ValueType>;
  readonly returns?: ValueType;
  readonly waits?: Signature["waits"];
  readonly declaration: CallableDocument;
}

/** An action that waits and lists no exits has the one exit `done`. */
export function exitsOf({ waits, exits = [] }: ActionDocument): string[] {
  return waits && exits.length === 0 ? ["done"] : exits;
}

export function waitsOf(action: ActionDocument): Signature["waits"] {
  const { waits, returns = {} } = action;
  const names = Object.keys(returns);
  return waits ? { exits: exitsOf(action), names, types: Object.values(returns) } : undefined;
}

export function signaturesOf(
  callables: ReadonlyMap<string, Callable>,
  identityOf = (name: string): string => name,
): Signature[] {
  return Array.from(callables.values(), ({ name, args, returns, waits, declaration: { uids } }) => ({
    name,
    ...uidUnless(name, identityOf(name)),
    names: [...args.keys()],
    ...(uids && { uids: Array.from(args.keys(), (arg) => identityIn(uids, arg)) }),
    types: [...args.values()],
    ...(returns && { returns }),
    ...(waits && { waits }),
  }));
}

export function callable(declaration: CallableDocument, index: number): Callable {
  return { index, name: declaration.name, args: new Map(Object.entries(declaration.args ?? {})), declaration };
}
