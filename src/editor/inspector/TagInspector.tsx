import { RotateCcw, Tag } from "lucide-react";
import type { ReactElement } from "react";
import { BUILT_IN_TAGS } from "../../document/declarations.ts";
import { nameIds } from "../../document/name-ids.ts";
import type { Vec3 } from "../../runtime/values/types.ts";
import { setKindSize, setSupplied, usualPlayerSize } from "../editing/declare.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { Property, setting } from "../fields/Property.tsx";
import { edit, useDocument } from "../stores/document.ts";
import { resolvedDocument } from "../stores/resolved.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Header } from "./Section.tsx";
import { Usages } from "./Usages.tsx";

export function TagInspector({ name }: { name: string }): ReactElement {
  const supplied = useDocument(({ document }) => document.supplied?.tags) ?? [];
  const size = useDocument(({ document }) => document.scene?.kinds?.find(({ tag }) => tag === name)?.size);
  const resize = (next: unknown, gesture?: string): void =>
    edit("Set the body", (draft) => setKindSize(draft, name, next as Vec3 | undefined), gesture);
  const id = nameIds.undeclared("tag", name);
  const supply = (isSupplied: unknown): void =>
    edit("Set what the game supplies", (draft) =>
      setSupplied(draft, "tags", isSupplied ? [...supplied, name] : supplied.filter((other) => other !== name)),
    );
  return (
    <>
      <Header
        icon={<Tag size={16} color="var(--kind-entity)" aria-hidden />}
        title="Tag"
        help="A word that marks entities, so that nodes and expressions can find them."
      />
      {BUILT_IN_TAGS.includes(name) ? (
        <Property label="name">
          <p className="hstack inspector-fixed">
            <code>{name}</code> <span className="soft">is built in</span>
          </p>
        </Property>
      ) : (
        <>
          <Property label="name">
            <NameInput id={id} name={name} label="Tag name" />
          </Property>
          <Property label="from the game" help="Your game gives entities this tag, so nothing in the file has to.">
            <FieldEditor
              spec={setting("bool")}
              label="from the game"
              value={supplied.includes(name)}
              onChange={supply}
            />
          </Property>
        </>
      )}
      <Property
        label="body"
        help="The width, depth and height of every entity that has this tag and no size of its own. With none, zones take it for a point."
        action={
          size && (
            <IconButton
              className="property-reset"
              icon={RotateCcw}
              label="Remove the body"
              onClick={() => resize(undefined)}
            />
          )
        }
      >
        {size ? (
          <FieldEditor spec={setting("vec3")} label="body" value={size} onChange={resize} />
        ) : (
          <Button onClick={() => resize(usualPlayerSize(resolvedDocument()))}>Give it a body</Button>
        )}
      </Property>
      <Usages title="Uses" target={id} />
    </>
  );
}
