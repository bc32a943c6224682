export const HISTORY_LIMITS = { versions: 500, bytes: 32_000_000 };

/** A version that was read from the file can be had nowhere else, so it is this many times as slow to go. */
const WORTH_OF_READ = 50;

interface Dated {
  readonly at: number;
  readonly isRead?: boolean;
  readonly contents: { readonly size: number };
}

/**
 * Which of a file's versions, given latest first, must go to keep within the limits. Those go that leave the smallest
 * gap for their age, so the history grows sparser towards its beginning. The first and the latest stay.
 */
export function versionsToDrop<Version extends Dated>(versions: readonly Version[]): Version[] {
  const kept = [...versions];
  const dropped: Version[] = [];
  let bytes = kept.reduce((sum, { contents }) => sum + contents.size, 0);
  const worth = (i: number): number =>
    ((kept[i - 1]!.at - kept[i + 1]!.at) / (kept[0]!.at - kept[i]!.at + 1)) * (kept[i]!.isRead ? WORTH_OF_READ : 1);
  while (kept.length > 2 && (kept.length > HISTORY_LIMITS.versions || bytes > HISTORY_LIMITS.bytes)) {
    let least = 1;
    for (let i = 2; i < kept.length - 1; i++) if (worth(i) < worth(least)) least = i;
    bytes -= kept[least]!.contents.size;
    dropped.push(...kept.splice(least, 1));
  }
  return dropped;
}
