import { ArrowLeft, List } from "lucide-react";
import { type MouseEvent, type ReactElement, useCallback, useEffect, useRef } from "react";
import { graphNamed } from "../../document/name-ids.ts";
import { goToNode } from "../editing/reveal.ts";
import { exampleAt } from "../files/examples.ts";
import { openExample } from "../files/open.ts";
import { useDocument } from "../stores/document.ts";
import { closeDialog } from "../stores/layout.ts";
import { goBackInManual, MANUAL_INDEX, showManual, useManual } from "../stores/manual.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useLoaded } from "./use-loaded.ts";

export function Manual(): ReactElement {
  const places = useManual((manual) => manual.places);
  const [page, anchor] = places.at(-1)!.split("#") as [string, string?];
  return (
    <Dialog title="Manual" wide onClose={closeDialog}>
      <div className="hstack">
        <Button icon={List} onClick={() => showManual(MANUAL_INDEX)}>
          Contents
        </Button>
        <Button icon={ArrowLeft} disabled={places.length < 2} onClick={goBackInManual}>
          Back
        </Button>
      </div>
      <Page key={page} page={page} anchor={anchor} />
    </Dialog>
  );
}

function Page({ page, anchor }: { page: string; anchor: string | undefined }): ReactElement {
  const load = useCallback(async () => ({ __html: await (await import("./manual-pages.ts")).htmlOf(page) }), [page]);
  const { result: html, failure } = useLoaded(load);
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    const element = article.current;
    let isShown = true;
    // A picture above the heading would push it down as it loads.
    const loading = Array.from(element?.querySelectorAll("img") ?? [], (picture) => picture.decode());
    void Promise.allSettled(loading).then(() => {
      if (isShown) element?.querySelector(anchor ? `[data-anchor="${anchor}"]` : "[data-anchor]")?.scrollIntoView();
    });
    element?.focus({ preventScroll: true });
    return () => void (isShown = false);
  }, [html, anchor]);
  if (failure) return <p role="alert">The page could not be loaded: {failure}</p>;
  const onClick = (event: MouseEvent): void => {
    const link = (event.target as Element).closest("a")?.getAttribute("href");
    if (!link) return;
    event.preventDefault();
    void follow(link.startsWith("#") ? page + link : link);
  };
  return <article ref={article} className="manual" tabIndex={0} onClick={onClick} dangerouslySetInnerHTML={html} />;
}

/** A link to a graph file opens it, at the node that any `?node=GRAPH/ID` names. */
async function follow(link: string): Promise<void> {
  if (/^https?:/.test(link)) return void window.open(link, "_blank", "noreferrer");
  const [path, node] = link.split("?node=") as [string, string?];
  const example = exampleAt(path);
  if (!example) return showManual(link);
  closeDialog();
  if (!(await openExample(example)) || !node) return;
  const cut = node.lastIndexOf("/");
  goToNode(graphNamed(useDocument.getState().document, node.slice(0, cut)), node.slice(cut + 1));
}
