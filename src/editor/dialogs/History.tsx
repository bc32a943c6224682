import { ArchiveRestore, Download, GitCompare, HistoryIcon } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import type { CuewireDocument } from "../../document/schema.ts";
import { changeText, compareDocuments } from "../../refactor/compare/diff.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { showingChange } from "../canvas/actions/in-view.ts";
import { compareWith } from "../changes/baseline.ts";
import { saveNow, useSaving } from "../files/autosave.ts";
import { download, fileNameFor, fileOf } from "../files/export.ts";
import { documentOf, type Version } from "../files/history.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { loadVersion, useDocument } from "../stores/document.ts";
import { closeDialog } from "../stores/layout.ts";
import { notify } from "../stores/notices.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Empty } from "../ui/Empty.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { useLoaded } from "./use-loaded.ts";

const WHEN = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  second: "2-digit",
});
const MOST_CHANGES_SHOWN = 200;

export function History(): ReactElement {
  const file = useSaving((saving) => saving.file)!;
  const page = useDocument(({ document }) => document);
  const load = useCallback(() => file.record().then(() => file.history.versions()), [file]);
  const { result: versions, failure, reload } = useLoaded(load);
  const [chosenId, choose] = useState<string>();
  const onPage = file.recorder.idOf(page);
  const chosen = versions?.find(({ id }) => id === chosenId) ?? versions?.find(({ id }) => id !== onPage);
  const clear = (): void => {
    if (confirm("Delete every version but the one on the page? This cannot be undone."))
      file
        .clearHistory()
        .then(saveNow)
        .then(reload, (thrown: unknown) => notify(messageOf(thrown), { tone: "error" }));
  };
  return (
    <Dialog
      wide
      title="History"
      description="The versions of this file that this browser has shown."
      onClose={closeDialog}
    >
      {failure && <p role="alert">This browser's storage cannot be read: {failure}</p>}
      {versions && !chosen && <Empty icon={HistoryIcon}>Earlier versions appear here as you edit.</Empty>}
      {versions && chosen && (
        <div className="history">
          <VirtualList
            label="Versions"
            items={versions}
            rowHeight={46}
            render={(version, i) => (
              <button
                type="button"
                className="list-row"
                aria-current={version === chosen}
                onClick={() => choose(version.id)}
              >
                <Summary key={version.id} version={version} previous={versions[i + 1]} />
                <span className="hstack soft">
                  <time>{WHEN.format(version.at)}</time> <span className="clip">{version.label}</span>{" "}
                  {version.id === onPage && <span className="badge">on the page</span>}
                </span>
              </button>
            )}
          />
          <Chosen key={chosen.id} version={chosen} page={page} />
          <Button variant="quiet" onClick={clear}>
            Clear the history
          </Button>
        </div>
      )}
    </Dialog>
  );
}

/** A sentence for each change, with the layout last. */
function describeChanges(before: CuewireDocument, after: CuewireDocument): string[] {
  return compareDocuments(before, after, useAnalysis.getState().library).changes.map(changeText);
}

let describing: Promise<unknown> = Promise.resolve();

/** What changed since the version before. They are worked out one at a time, so that a large file does not block the page. */
function Summary({ version, previous }: { version: Version; previous: Version | undefined }): ReactElement {
  const describe = useCallback(async () => {
    if (!previous) return ["The first version"];
    const changes = describing.then(async () => describeChanges(await documentOf(previous), await documentOf(version)));
    describing = changes.catch(() => undefined);
    return changes;
  }, [version, previous]);
  const { result, failure } = useLoaded(describe);
  const [first = "No change", ...more] = result ?? [failure ?? "…"];
  return (
    <span className="hstack" title={result?.slice(0, 12).join("\n")}>
      <span className="clip">{first}</span> {more.length > 0 && <span className="badge">+{more.length}</span>}
    </span>
  );
}

function Chosen({ version, page }: { version: Version; page: CuewireDocument }): ReactElement {
  const compare = useCallback(async () => {
    const document = await documentOf(version);
    return { document, changes: describeChanges(document, page) };
  }, [version, page]);
  const { result, failure } = useLoaded(compare);
  if (!result) return <p className="history-chosen soft">{failure}</p>;
  const { document, changes } = result;
  const restore = (): void => {
    closeDialog();
    showingChange(() => loadVersion(`Restore the version of ${WHEN.format(version.at)}`, document));
  };
  const mark = (): void => {
    closeDialog();
    compareWith(`the version of ${WHEN.format(version.at)}`, document);
  };
  return (
    <div className="history-chosen vstack">
      <h3 className="heading">{changes.length > 0 ? "Restoring it takes back" : "The page is the same as this"}</h3>
      <ul className="grow" aria-label="Changes since this version" tabIndex={0}>
        {changes.slice(0, MOST_CHANGES_SHOWN).map((change, i) => (
          <li key={i}>{change}</li>
        ))}
        {changes.length > MOST_CHANGES_SHOWN && (
          <li className="soft">and {changes.length - MOST_CHANGES_SHOWN} more</li>
        )}
      </ul>
      <div className="hstack">
        <Button variant="primary" icon={ArchiveRestore} onClick={restore}>
          Restore this version
        </Button>
        <Button icon={GitCompare} onClick={mark}>
          Compare
        </Button>
        <Button icon={Download} onClick={() => download(fileOf(document), fileNameFor(document))}>
          Download
        </Button>
      </div>
    </div>
  );
}
