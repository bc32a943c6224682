/** Which commits git is merging. It tells a driver only of one file, and a project is merged as a whole. */
import { readFileSync } from "node:fs";
import type { Versions } from "../../refactor/merge/sides.ts";
import { Commit } from "./commit.ts";
import type { Repository } from "./repository.ts";

/** By git's names, in which "ours" is what is checked out. */
export interface Sides<Side> {
  readonly base: Side;
  readonly ours: Side;
  readonly theirs: Side;
}

export function mapSides<From, To>({ base, ours, theirs }: Sides<From>, change: (side: From) => To): Sides<To> {
  return { base: change(base), ours: change(ours), theirs: change(theirs) };
}

function rebaseState(repository: Repository, name: string): string | undefined {
  const file = repository.stateFile(`rebase-merge/${name}`) ?? repository.stateFile(`rebase-apply/${name}`);
  return file && readFileSync(file, "utf8").trim();
}

export function isRebasing(repository: Repository): boolean {
  return rebaseState(repository, "onto") !== undefined;
}

/** In a rebase, git's "theirs" is the designer's own work. */
export function asVersions<Side>(
  { base, ours, theirs }: Sides<Side>,
  repository: Repository | undefined,
): Versions<Side> & { base: Side } {
  return repository && isRebasing(repository) ? { base, mine: theirs, theirs: ours } : { base, mine: ours, theirs };
}

function commits(repository: Repository, names: Sides<string>): Sides<Commit> | undefined {
  const ids = mapSides(names, (name) => repository.commitOf(name));
  return Object.values(ids).every(Boolean) ? mapSides(ids, (id) => new Commit(repository, id!)) : undefined;
}

/** The merge, cherry-pick or step of a rebase that is under way. Undefined too if it has more than two sides or one base. */
export function operationUnderWay(repository: Repository): Sides<Commit> | undefined {
  const file = repository.stateFile("MERGE_HEAD");
  const merging = file
    ? readFileSync(file, "utf8").trim().split("\n")
    : Object.keys(process.env).flatMap((key) => /^GITHEAD_([0-9a-f]+)$/.exec(key)?.[1] ?? []);
  if (merging.length > 0) {
    const [base, ...others] = repository.ask("merge-base", "--all", "HEAD", ...merging);
    const isPlain = base !== undefined && others.length === 0 && merging.length === 1;
    return isPlain ? commits(repository, { base, ours: "HEAD", theirs: merging[0]! }) : undefined;
  }
  const picked = rebaseState(repository, "done")?.split("\n").at(-1)!.split(" ")[1] ?? "CHERRY_PICK_HEAD";
  return commits(repository, { base: `${picked}^`, ours: "HEAD", theirs: picked });
}

/** All of a rebase that is ending, as one merge. */
export function wholeRebase(repository: Repository, firstCommit: string): Sides<Commit> | undefined {
  const [ours, theirs] = [rebaseState(repository, "onto"), rebaseState(repository, "orig-head")];
  return ours && theirs ? commits(repository, { base: `${firstCommit}^`, ours, theirs }) : undefined;
}

const MOST_SEARCHED = 10;

/** The commits in which a path has these files' contents. Git has not yet noted a cherry-pick, so that is searched for. */
export function operationBehind(repository: Repository, path: string, files: Sides<string>): Sides<Commit> | undefined {
  const blobs = mapSides(files, (file) => repository.ask("hash-object", "--no-filters", "--", file)[0]);
  const fits = (found: Sides<Commit> | undefined): boolean =>
    found !== undefined &&
    found.ours.blobAt(path) === blobs.ours &&
    found.theirs.blobAt(path) === blobs.theirs &&
    (found.base.blobAt(path) ?? blobs.base) === blobs.base;
  const underWay = operationUnderWay(repository);
  if (fits(underWay)) return underWay;
  const search = [`--max-count=${MOST_SEARCHED}`, `--find-object=${blobs.theirs}`, "--", path];
  for (const id of repository.ask("log", "--all", "--format=%H", "--no-patch", ...search)) {
    const picked = commits(repository, { base: `${id}^`, ours: "HEAD", theirs: id });
    if (fits(picked)) return picked;
  }
  return undefined;
}

/** What each side has for a file that is in conflict. Undefined for any other, or if a side has removed it. */
export function stagesOf(repository: Repository, path: string): Versions<string> | undefined {
  const entries = repository.ask("ls-files", "-z", "--unmerged", "--", path).map((entry) => entry.split(/\s/));
  const texts = repository.blobs(entries.map(([, blob]) => blob!)).map(String);
  const [base = "", ours, theirs] = ["1", "2", "3"].map(
    (stage) => texts[entries.findIndex((each) => each[2] === stage)],
  );
  return ours === undefined || theirs === undefined ? undefined : asVersions({ base, ours, theirs }, repository);
}
