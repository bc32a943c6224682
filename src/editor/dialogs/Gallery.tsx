import type { ReactElement } from "react";
import { splitPort } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { EXAMPLE_NAMES, loadExample } from "../files/examples.ts";
import { openExample } from "../files/open.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { closeDialog } from "../stores/layout.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { useLoaded } from "./use-loaded.ts";

const CARD = { width: 200, height: 90 };

function loadAll(): Promise<{ name: string; document: CuewireDocument }[]> {
  return Promise.all(EXAMPLE_NAMES.map(async (name) => ({ name, document: await loadExample(name) })));
}

export function Gallery(): ReactElement {
  const { result: examples = [], failure } = useLoaded(loadAll);
  const open = (name: string): void => {
    closeDialog();
    void openExample(name);
  };
  return (
    <Dialog
      title="Examples"
      description="Each opens as a copy of its own. What you are working on stays in Recent files."
      wide
      onClose={closeDialog}
    >
      {failure && <p role="alert">The examples could not be loaded: {failure}</p>}
      <ul className="gallery">
        {examples.map(({ name, document }) => (
          <li key={name}>
            <button type="button" onClick={() => open(name)}>
              <Thumbnail document={document} />
              <b>{document.name ?? name}</b> <span className="soft">{document.description}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** The shape of the file's largest graph. */
function Thumbnail({ document: { graphs } }: { document: CuewireDocument }): ReactElement {
  const library = useAnalysis((analysis) => analysis.library);
  const { nodes = [], wires = [] } =
    graphs.toSorted((a, b) => (b.nodes?.length ?? 0) - (a.nodes?.length ?? 0))[0] ?? {};
  const places = new Map(nodes.map(({ id, at }, i) => [id, at ?? ([(i % 5) * 300, Math.floor(i / 5) * 160] as const)]));
  const [left, top] = [0, 1].map((axis) => Math.min(...Array.from(places.values(), (at) => at[axis]!))) as [
    number,
    number,
  ];
  const [right, bottom] = [0, 1].map((axis) => Math.max(...Array.from(places.values(), (at) => at[axis]!))) as [
    number,
    number,
  ];
  const curves = wires.map(([from, to]) => {
    const [[x1, y1], [x2, y2]] = [from, to].map((end) => places.get(splitPort(end)[0]) ?? [0, 0]) as [
      [number, number],
      [number, number],
    ];
    return `M${x1 + CARD.width} ${y1 + CARD.height / 2}c60 0 ${x2 - x1 - CARD.width - 60} ${y2 - y1} ${x2 - x1 - CARD.width} ${y2 - y1}`;
  });
  return (
    <svg viewBox={`${left} ${top} ${right - left + CARD.width} ${bottom - top + CARD.height}`} aria-hidden>
      <path d={curves.join("")} />
      {nodes.map(({ id, type }) => (
        <rect
          key={id}
          x={places.get(id)![0]}
          y={places.get(id)![1]}
          {...CARD}
          rx={22}
          fill={`var(--kind-${library.get(type)?.kind ?? "structure"})`}
        />
      ))}
    </svg>
  );
}
