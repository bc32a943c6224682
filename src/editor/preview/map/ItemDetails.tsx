import { Trash2, X } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { listedIn, nameIds } from "../../../document/name-ids.ts";
import { FieldEditor } from "../../fields/FieldEditor.tsx";
import { NameInput } from "../../fields/NameInput.tsx";
import { setting } from "../../fields/Property.tsx";
import { ProblemNote } from "../../problems/ProblemNote.tsx";
import { useAnalysis } from "../../stores/analysis.ts";
import { useDocument } from "../../stores/document.ts";
import { selectOnMap, useMapSelection } from "../../stores/inspected.ts";
import { IconButton } from "../../ui/Button.tsx";
import { shapeNameOf } from "../scene/zone-form.ts";
import { detailsOf } from "./details.ts";
import { editedScene, editScene, itemWith, useMappedScene } from "./edited-scene.ts";
import { entryOf, type Item, removeItem, titleOf } from "./items.ts";
import { PropValues } from "./PropValues.tsx";

/** The focus goes to the plan, where another Delete cannot reach the canvas. */
export function removeSelected(item: Item): void {
  removeItem(item);
  selectOnMap(null);
  document.querySelector<SVGElement>(".map-sheet > svg")!.focus();
}

/** Among those of every scene. */
function indexInFile(kind: "zone" | "prop", entry: object): number {
  const { document } = useDocument.getState();
  return (kind === "zone" ? listedIn(document, kind) : listedIn(document, kind)).findIndex(
    ({ item }) => item === entry,
  );
}

/** The settings of what is selected on the map. */
export function ItemDetails(): ReactElement | null {
  const scene = editedScene(useMappedScene());
  const item = useMapSelection((selection) => selection.item);
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  if (!item || !entryOf(scene, item)) return null;
  const title = titleOf(scene, item);
  const problems = diagnostics.filter((problem) => {
    const place = itemWith(problem);
    return place?.kind === item.kind && place.index === item.index;
  });
  return (
    <div
      key={`${item.kind} ${item.index}`}
      className="map-details"
      tabIndex={-1}
      role="group"
      aria-label={`Settings of ${title}`}
    >
      <header className="hstack">
        {item.kind === "zones" ? (
          <NameInput
            id={nameIds.declaration("zone", indexInFile("zone", scene.zones![item.index]!))}
            name={scene.zones![item.index]!.name}
            label="Zone name"
          />
        ) : item.kind === "props" ? (
          <NameInput
            id={nameIds.prop(indexInFile("prop", scene.props![item.index]!))}
            name={scene.props![item.index]!.id}
            label="Prop name"
          />
        ) : (
          <b className="grow clip">{title}</b>
        )}
        <IconButton icon={Trash2} label="Delete from the scene" keys="Delete" onClick={() => removeSelected(item)} />
        <IconButton icon={X} label="Close the settings" onClick={() => selectOnMap(null)} />
      </header>
      {problems.map((problem, i) => (
        <ProblemNote key={i} problem={problem} />
      ))}
      {detailsOf(scene, item).map((detail) => (
        <Fragment key={detail.label}>
          <span className="soft" data-detail={detail.label}>
            {detail.label}
          </span>
          <FieldEditor
            compact
            label={detail.label}
            spec={{ ...setting(detail.spec.type), ...detail.spec }}
            value={detail.read(scene, item)}
            onChange={(value, gesture) =>
              editScene(`Set ${detail.label.toLowerCase()}`, (draft) => detail.write(draft, item, value), gesture)
            }
          />
          {detail.label === "Tags" && <PropValues index={item.index} />}
        </Fragment>
      ))}
      {item.kind === "zones" && shapeNameOf(scene.zones![item.index]!) === "prism" && (
        <p className="soft">A dot adds a point. A double-click removes one.</p>
      )}
    </div>
  );
}
