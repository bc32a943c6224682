import { Trash2, X } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import type { Diagnostic } from "../../../document/diagnostics.ts";
import { nameIds } from "../../../document/name-ids.ts";
import type { SceneDocument } from "../../../document/schema.ts";
import { FieldEditor } from "../../fields/FieldEditor.tsx";
import { NameInput } from "../../fields/NameInput.tsx";
import { setting } from "../../fields/Property.tsx";
import { ProblemNote } from "../../problems/ProblemNote.tsx";
import { edit } from "../../stores/document.ts";
import { IconButton } from "../../ui/Button.tsx";
import { DETAILS } from "./details.ts";
import { type Item, titleOf } from "./items.ts";

interface ItemDetailsProps {
  readonly scene: SceneDocument;
  readonly item: Item;
  readonly problems: readonly Diagnostic[];
  /** The side of the map to lie on, away from the item. */
  readonly side: "left" | "right";
  readonly onRemove: () => void;
  readonly onClose: () => void;
}

export function ItemDetails({ scene, item, problems, side, onRemove, onClose }: ItemDetailsProps): ReactElement {
  const title = titleOf(scene, item);
  return (
    <div className="map-details" role="group" aria-label={`Settings of ${title}`} data-side={side}>
      <header className="hstack">
        {item.kind === "zones" ? (
          <NameInput
            id={nameIds.declaration("zone", item.index)}
            name={scene.zones![item.index]!.name}
            label="Zone name"
          />
        ) : item.kind === "props" ? (
          <NameInput id={nameIds.prop(item.index)} name={scene.props![item.index]!.id} label="Prop name" />
        ) : (
          <b className="grow clip">{title}</b>
        )}
        <IconButton icon={Trash2} label="Delete from the scene" keys="Delete" onClick={onRemove} />
        <IconButton icon={X} label="Close the settings" onClick={onClose} />
      </header>
      {problems.map((problem, i) => (
        <ProblemNote key={i} problem={problem} />
      ))}
      {DETAILS[item.kind].map((detail) => (
        <Fragment key={detail.label}>
          <span className="soft">{detail.label}</span>
          <FieldEditor
            compact
            label={detail.label}
            spec={{ ...setting(detail.spec.type), ...detail.spec }}
            value={detail.read(scene, item)}
            onChange={(value, gesture) =>
              edit(
                `Set ${detail.label.toLowerCase()}`,
                (document) => detail.write(document.scene!, item, value),
                gesture,
              )
            }
          />
        </Fragment>
      ))}
    </div>
  );
}
