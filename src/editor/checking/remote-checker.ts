import { type Remote, wrap } from "comlink";
import type { CuewireDocument } from "../../document/schema.ts";
import { changesBetween, isCosmetic } from "../stores/changes.ts";
import type { Checker, Findings } from "./checker.ts";

/** A checker in a worker of its own. */
export class RemoteChecker {
  readonly remote: Remote<Checker>;
  /** Resolves if the worker fails, after which nothing that it is asked does. */
  readonly failure: Promise<void>;
  /** The worker's copy, and what was found in it. */
  private last: { readonly document: CuewireDocument; readonly findings: Promise<Findings> } | undefined;
  private loading: Promise<void> | undefined;

  constructor() {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.remote = wrap<Checker>(worker);
    this.failure = new Promise((resolve) => worker.addEventListener("error", () => resolve()));
  }

  loadNodes(url: string): Promise<void> {
    return (this.loading = this.remote.loadNodes(url));
  }

  /** It gives the same object as last time if only the layout has changed. */
  async check(document: CuewireDocument): Promise<Findings> {
    await this.loading;
    const patches = this.last && changesBetween(this.last.document, document);
    if (!patches?.every(isCosmetic)) this.last = { document, findings: this.remote.check(patches ?? document) };
    return this.last!.findings.catch((thrown: unknown) => {
      this.forget();
      throw thrown;
    });
  }

  /** The next document is another file. */
  forget(): void {
    this.last = undefined;
  }
}
