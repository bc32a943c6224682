/** A document as a tree of things, and back. */
import type { NodeLibrary } from "../../definition/node.ts";
import { groupBy } from "../../document/group-by.ts";
import { identitiesOf } from "../../document/identity.ts";
import { type CuewireDocument, FILE } from "../../document/schema.ts";
import { canonicalText, type Data, withKey } from "./data.ts";
import { FILE_KIND, type Kind } from "./kinds.ts";

/** One thing as each version has it, by the version's number. */
export type Match = (Thing | undefined)[];

export function thingsOf(match: Match): Thing[] {
  return match.filter((thing) => thing !== undefined);
}

/** As the last version to have it has it. */
export function thingOf(match: Match): Thing {
  return match.findLast(Boolean)!;
}

export class Thing {
  /** Its members of each of the kinds `within` its own. */
  lists: Thing[][] = [];
  /** As its file had it, before any name was changed to agree with another version. */
  given: Data;
  knownBy: "identity" | "label" | "contents" = "contents";
  identity = "";
  /** What tells it from the others in its list. */
  step = "";
  match!: Match;
  /** The lists in its `data` are out of date. */
  isEdited = false;

  constructor(
    readonly kind: Kind,
    public parent: Thing | undefined,
    public data: Data,
  ) {
    this.given = data;
  }

  get name(): string {
    return this.kind.nameKey ? (this.data[this.kind.nameKey] as string) : this.identity;
  }

  get givenName(): string {
    return this.kind.nameKey ? (this.given[this.kind.nameKey] as string) : this.identity;
  }

  /** Itself included. */
  get siblings(): Thing[] {
    return this.parent!.listOf(this.kind);
  }

  /** Each list's key and a step within it, from the file down. No rename changes it. */
  get path(): string[] {
    return this.parent ? [...this.parent.path, this.kind.list, this.step] : [];
  }

  listOf(kind: Kind): Thing[] {
    return this.lists[this.kind.within.indexOf(kind)]!;
  }

  /** The nearest of a kind among itself and what it is in. */
  closest(kind: Kind): Thing | undefined {
    return this.kind === kind ? this : this.parent?.closest(kind);
  }

  markEdited(): void {
    this.isEdited = true;
    this.parent?.markEdited();
  }

  /** Visits itself and then all that is in it. */
  walk(visit: (thing: Thing) => void): void {
    visit(this);
    for (const list of this.lists) for (const member of list) member.walk(visit);
  }

  /** With its lists as they now stand. What has not been edited is the very object that was read. */
  toData(): Data {
    if (!this.isEdited) return this.data;
    const members = (i: number): Data[] => this.lists[i]!.map((member) => member.toData());
    return this.kind.within.reduce((data, kind, i) => kind.write(data, members(i)), this.data);
  }
}

export function readThings(document: CuewireDocument, library: NodeLibrary): Thing {
  return readThing(FILE_KIND, undefined, document, library);
}

export function readThing(kind: Kind, parent: Thing | undefined, data: Data, library: NodeLibrary): Thing {
  const thing = new Thing(kind, parent, data);
  thing.lists = kind.within.map((inner) => {
    const members = inner.read(data).map((member) => readThing(inner, thing, member, library));
    identify(members, library);
    return members;
  });
  return thing;
}

/** Works out the identities and steps of the members of one list. */
export function identify(list: readonly Thing[], library: NodeLibrary): void {
  if (list.length === 0) return;
  const { kind, parent } = list[0]!;
  const knownBy =
    kind.label?.(list[0]!.data, parent!.data, library) !== undefined ? "label" : kind.nameKey ? "identity" : "contents";
  // Each side has its own names.
  for (const [isClients, things] of groupBy(list, ({ data }) => kind.travels === true && data.side === "client")) {
    const identities =
      knownBy === "identity"
        ? identitiesOf(
            things.map(({ name, data }) => [name, kind.lacksUid ? undefined : (data.uid as string | undefined)]),
          )
        : things.map(
            ({ data }) => kind.label?.(data, parent!.data, library) ?? canonicalText(withKey(data, FILE, undefined)),
          );
    const counts = new Map<string, number>();
    for (const [i, thing] of things.entries()) {
      const identity = identities[i]!;
      const count = (counts.get(identity) ?? 0) + 1;
      counts.set(identity, count);
      thing.knownBy = knownBy;
      thing.identity = identity;
      thing.step = identity + (isClients ? " (client)" : "") + (count > 1 ? ` (${count})` : "");
    }
  }
}

const claimedKeys = new Map<Kind, ReadonlySet<string>>();

/** The keys of a thing's data that hold its lists, and so are not values of its own. */
export function keysClaimedIn(kind: Kind): ReadonlySet<string> {
  if (!claimedKeys.has(kind))
    claimedKeys.set(kind, new Set(kind.within.flatMap(({ list, claims = [] }) => [list, ...claims])));
  return claimedKeys.get(kind)!;
}
