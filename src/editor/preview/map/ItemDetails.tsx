import { Trash2, X } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import type { SceneDocument } from "../../../runtime/document/schema.ts";
import { FieldEditor } from "../../fields/FieldEditor.tsx";
import { edit } from "../../stores/document.ts";
import { IconButton } from "../../ui/Button.tsx";
import { DETAILS } from "./details.ts";
import { type Item, titleOf } from "./items.ts";

interface ItemDetailsProps {
  readonly scene: SceneDocument;
  readonly item: Item;
  /** The side of the map to lie on, away from the item. */
  readonly side: "left" | "right";
  readonly onRemove: () => void;
  readonly onClose: () => void;
}

export function ItemDetails({ scene, item, side, onRemove, onClose }: ItemDetailsProps): ReactElement {
  const title = titleOf(scene, item);
  return (
    <div className="map-details" role="group" aria-label={`Settings of ${title}`} data-side={side}>
      <header className="hstack">
        <b className="grow clip">{title}</b>
        <IconButton icon={Trash2} label="Delete from the scene" keys="Delete" onClick={onRemove} />
        <IconButton icon={X} label="Close the settings" onClick={onClose} />
      </header>
      {DETAILS[item.kind].map((detail) => (
        <Fragment key={detail.label}>
          <span className="soft">{detail.label}</span>
          <FieldEditor
            compact
            label={detail.label}
            spec={{ ...detail.spec, mode: "literal", help: "" }}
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
