/** A set of members for each key. A key with no members takes no room. */
export class MultiMap<Key, Member> {
  private readonly sets = new Map<Key, Set<Member>>();

  /** A copy, in the order added, so that members can be deleted along the way. */
  get(key: Key): Member[] {
    return [...(this.sets.get(key) ?? [])];
  }

  add(key: Key, member: Member): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<Member>()).add(member));
  }

  delete(key: Key, member: Member): void {
    const members = this.sets.get(key);
    if (members?.delete(member) && members.size === 0) this.sets.delete(key);
  }
}
