import { splitFrom } from "../../levels/kinds.ts";
import type { Offer } from "../../levels/offers.ts";
import type { FileStore, GivenFile } from "./backend.ts";
import { readFiles, request } from "./server.ts";

/** A file, or with an ending, the names of a folder's files that have it. */
type Question = readonly [path: string, ending?: string];

interface Reply {
  readonly kind: "found" | "missing" | "unnamed" | "refused";
  readonly stamp?: string;
  readonly cause?: string;
  readonly bytes?: Uint8Array;
}

const UNNAMED = "cuewire edit hands it out once the file that names it has been saved.";

/** The files on disk that the document of `cuewire edit` names. Each is fetched once, and again when it changes. */
export class ServedFiles implements FileStore {
  private readonly known = new Map<string, { question: Question; reply: Promise<Reply> }>();
  /** The questions that will go in the next request, and its replies. */
  private batch: { questions: Question[]; replies: Promise<Reply[]> } | undefined;

  /** The server goes by what is on disk, so `save` is called before a file is given up as unnamed. */
  constructor(private readonly save: () => Promise<void>) {}

  async read(path: string): Promise<Uint8Array | undefined> {
    const { kind, cause = UNNAMED, bytes } = await this.ask([path]);
    if (kind === "unnamed" || kind === "refused") throw new Error(cause);
    return bytes;
  }

  async list(folder: string, ending: string): Promise<string[]> {
    const { bytes } = await this.ask([folder, ending]);
    return bytes ? (JSON.parse(new TextDecoder().decode(bytes)) as string[]) : [];
  }

  async refresh(): Promise<boolean> {
    const known = [...this.known];
    if (known.length === 0) return false;
    const replies = await Promise.all(known.map(([, { reply }]) => reply));
    const body = JSON.stringify(known.map(([, { question }]) => question));
    const stamps = (await (await request("stamps", { method: "POST", body })).json()) as string[];
    const changed = known.filter((_, i) => replies[i]!.stamp !== stamps[i]);
    for (const [key] of changed) this.known.delete(key);
    return changed.length > 0;
  }

  async offers(): Promise<Offer[]> {
    return (await (await request("offers")).json()) as Offer[];
  }

  /** A browser does not say where a dropped file is, so it is looked for by its name and its size. */
  async take(given: readonly GivenFile[]): Promise<Offer[][]> {
    const offers = await this.offers();
    return given.map(({ path, file }) =>
      offers.filter(({ from, size }) => size === file.size && `/${splitFrom(from)[0]}`.endsWith(`/${path}`)),
    );
  }

  private ask(question: Question): Promise<Reply> {
    const key = JSON.stringify(question);
    if (!this.known.has(key)) this.known.set(key, { question, reply: this.fetch(question) });
    return this.known.get(key)!.reply;
  }

  private async fetch(question: Question): Promise<Reply> {
    const reply = await this.inBatch(question);
    if (reply.kind !== "unnamed") return reply;
    await this.save();
    return this.inBatch(question);
  }

  private async inBatch(question: Question): Promise<Reply> {
    if (!this.batch) {
      const questions: Question[] = [];
      const replies = new Promise((resolve) => setTimeout(resolve)).then(() => {
        this.batch = undefined;
        return fetchAll(questions);
      });
      this.batch = { questions, replies };
    }
    const { questions, replies } = this.batch;
    const index = questions.push(question) - 1;
    // With no stamp, it is asked again once the server answers.
    return replies.then(
      (all) => all[index]!,
      (thrown: Error): Reply => ({ kind: "refused", cause: thrown.message }),
    );
  }
}

async function fetchAll(questions: readonly Question[]): Promise<Reply[]> {
  const { index, files } = await readFiles<Reply[]>(
    await request("named", { method: "POST", body: JSON.stringify(questions) }),
  );
  return index.map((reply, i) => ({ ...reply, bytes: files.get(String(i)) }));
}
