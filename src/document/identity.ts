/**
 * Whatever a save, a seed or a merge refers to has a name for people and an identity: its `uid`, or with none, its name.
 * A rename writes down the identity that the thing had.
 */
import { own } from "../runtime/values/types.ts";

export type Uids = Readonly<Record<string, string>>;

/** The identities of things in one list. A name that another has kept as its uid gains a "~". */
export function identitiesOf(things: readonly (readonly [name: string, uid: string | undefined])[]): string[] {
  const taken = new Set(things.map(([, uid]) => uid));
  return things.map(([name, uid]) => uid ?? untaken(name, taken));
}

export function untaken(name: string, taken: { has(uid: string): boolean }): string {
  while (taken.has(name)) name += "~";
  return name;
}

/** The identity of a name whose uid, if it has one, is in a record: an argument, a Let's value or a tag. */
export function identityIn(uids: Uids | undefined, name: string): string {
  return uids ? (own(uids, name) ?? untaken(name, new Set(Object.values(uids)))) : name;
}

/** The identity of a row among its node's rows. */
export function rowIdentity(rows: readonly { id: string; uid?: unknown }[], id: string): string {
  const uid = rows.find((row) => row.id === id)?.uid;
  return typeof uid === "string" ? uid : untaken(id, new Set(rows.map((row) => row.uid as string | undefined)));
}

/** For spreading into a row of the tables, where a name that is the identity needs no more. */
export function uidUnless(name: string, uid: string): { uid?: string } {
  return uid === name ? {} : { uid };
}

const UID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz";
const UID_LENGTH = 7;

/** Whether a uid could be one that `newUid` made, and so is not just the name that something had. */
export function isRandomUid(uid: string): boolean {
  return uid.length === UID_LENGTH && Array.from(uid).every((letter) => UID_LETTERS.includes(letter));
}

/** For something new. Its 35 random bits keep two designers' additions apart. */
export function newUid(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(UID_LENGTH)), (byte) => UID_LETTERS[byte & 31]).join("");
}
