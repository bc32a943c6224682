/** The version that the open file is compared with. */
import { create } from "zustand";
import type { CuewireDocument } from "../../document/schema.ts";
import { useSaving } from "../files/autosave.ts";
import { askGit, documentInCommit, type GitState } from "../files/git.ts";
import { whyUnreadable } from "../files/read.ts";
import { useDocument } from "../stores/document.ts";
import { showDock } from "../stores/layout.ts";

export interface Baseline {
  /** It follows "Compared with". */
  readonly title: string;
  readonly document?: CuewireDocument;
  /** Why there is no document. With neither, it is being read. */
  readonly failure?: string;
  /** The branch that it follows, or empty for the last commit. */
  readonly branch?: string;
  readonly commit?: string;
}

interface BaselineState {
  /** Undefined until git has been asked. */
  readonly baseline?: Baseline;
  readonly git: GitState | null;
  readonly opened: CuewireDocument;
}

export const useBaseline = create<BaselineState>(() => ({ git: null, opened: useDocument.getState().document }));

useDocument.subscribe(({ document, opening }, before) => {
  if (opening !== before.opening) useBaseline.setState({ baseline: undefined, git: null, opened: document });
});

export function compareWith(title: string, document: CuewireDocument): void {
  useBaseline.setState({ baseline: { title, document } });
  showDock("changes");
}

export function compareWithOpened(): void {
  useBaseline.setState(({ opened }) => ({ baseline: { title: "the file as it was opened", document: opened } }));
}

export async function compareWithBranch(branch: string): Promise<void> {
  const { git, baseline: old } = useBaseline.getState();
  const commit = branch === "" ? git?.head : git?.branches.find(({ name }) => name === branch)?.commit;
  if (commit === undefined || (old?.branch === branch && old.commit === commit && !old.failure)) return;
  const reading = { title: branch === "" ? "the last commit" : `the branch ${branch}`, branch, commit };
  useBaseline.setState({ baseline: reading });
  const result = await documentInCommit(commit).then(
    (document) => ({ document }),
    (thrown: unknown) => ({ failure: whyUnreadable(thrown) }),
  );
  if (useBaseline.getState().baseline === reading) useBaseline.setState({ baseline: { ...reading, ...result } });
}

/** Takes up any new commit. A file that is in no repository is at first compared with itself as it was opened. */
export async function lookAtGit(): Promise<void> {
  const { file } = useSaving.getState();
  const git = file?.backend.place === "disk" ? await askGit().catch(() => useBaseline.getState().git) : null;
  if (file !== useSaving.getState().file) return;
  useBaseline.setState({ git });
  const { baseline } = useBaseline.getState();
  if (baseline ? baseline.branch !== undefined : git?.head) await compareWithBranch(baseline?.branch ?? "");
  else if (!baseline) compareWithOpened();
}
