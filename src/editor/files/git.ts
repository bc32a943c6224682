/** The git repository round the file of `cuewire edit`. */
import { asDocument } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { Versions } from "../../refactor/merge/sides.ts";
import { request } from "./server.ts";

export interface GitState {
  /** The last commit, unless there is none yet. */
  readonly head?: string;
  /** All but the one that is checked out, the latest first. */
  readonly branches: readonly { readonly name: string; readonly commit: string }[];
  readonly needsSetUp: boolean;
}

async function post<Answer>(route: string, body: unknown): Promise<Answer> {
  return (await request(`git/${route}`, { method: "POST", body: JSON.stringify(body) })).json() as Promise<Answer>;
}

/** Null if the file is in no repository. */
export async function askGit(): Promise<GitState | null> {
  return (await request("git")).json() as Promise<GitState | null>;
}

export async function documentInCommit(commit: string): Promise<CuewireDocument> {
  return asDocument(await post("version", commit));
}

export async function stagesInGit(path: string): Promise<Versions<string> | undefined> {
  return (await post<Versions<string> | null>("stages", path)) ?? undefined;
}

/** Returns what was done, in sentences. */
export function setUpGit(): Promise<string[]> {
  return post("set-up", null);
}
