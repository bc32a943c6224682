import { type FormEvent, type ReactElement, useState } from "react";
import { BUILT_IN_TAGS } from "../../document/declarations.ts";
import { newUid } from "../../document/identity.ts";
import { graphsOf } from "../../document/name-ids.ts";
import { camelCase } from "../../document/names.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import { declare, usualPlayerSize } from "../editing/declare.ts";
import { nameOptions } from "../fields/name-options.ts";
import { edit, useDocument } from "../stores/document.ts";
import { inspect } from "../stores/inspected.ts";
import { closeDialog } from "../stores/layout.ts";
import { findGraph } from "../stores/view.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";

const MOST_SUGGESTED = 12;
/** In players' widths, ahead of where the first one starts. */
const PROP_DISTANCE = 4;

/** Stands a prop with the tag where the first player will see it, beside any that is there. */
function addTaggedProp(draft: CuewireDocument, tag: string): void {
  const size = usualPlayerSize(draft);
  const scene = (draft.scene ??= {});
  const props = (scene.props ??= []);
  const [x, y, z] = scene.spawns?.[0]?.position ?? [0, 0, size[2] / 2];
  const taken = new Set(props.map(({ values }) => String(values?.position)));
  const position = [x + PROP_DISTANCE * size[0], y, z];
  while (taken.has(String(position))) position[1]! += 2 * size[1];
  const id = new FreshNames(props.map((prop) => prop.id)).take(`${camelCase(tag)}1`);
  props.push({ id, uid: newUid(), tags: [tag], values: { position }, size: [...size], look: "figure" });
}

/** Asks for the tag of the entities that a new behaviour is to run on. */
export function NewBehaviour(): ReactElement {
  const [typed, setTyped] = useState("");
  const [wantsProp, setWantsProp] = useState(true);
  const [known] = useState(() => nameOptions("tag", 0).map(({ name }) => name));
  const tag = typed.trim();
  const isNew = tag !== "" && !known.includes(tag) && !BUILT_IN_TAGS.includes(tag);
  const create = (event: FormEvent): void => {
    event.preventDefault();
    if (tag === "") return;
    const { document } = useDocument.getState();
    const name = new FreshNames(graphsOf(document).map((graph) => graph.name)).take(camelCase(tag));
    edit("Add behaviour", (draft) => {
      declare(draft, "graph", name, { tag });
      if (isNew && wantsProp) addTaggedProp(draft, tag);
    });
    closeDialog();
    inspect({ kind: "graph", index: findGraph(name) });
  };
  const suggested = known.filter((name) => name.toLowerCase().includes(tag.toLowerCase())).slice(0, MOST_SUGGESTED);
  return (
    <Dialog
      title="New behaviour"
      description="It will run once for each entity that has this tag."
      onClose={closeDialog}
    >
      <form className="vstack new-behaviour" onSubmit={create}>
        <input
          className="input code"
          aria-label="Tag"
          placeholder="A tag, such as guard or door"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {suggested.length > 0 && (
          <div className="hstack" role="group" aria-label="Tags in this file">
            <span className="soft">In this file:</span>
            {suggested.map((name) => (
              <Button key={name} aria-pressed={name === tag} onClick={() => setTyped(name)}>
                {name}
              </Button>
            ))}
          </div>
        )}
        {isNew && (
          <label className="field-check">
            <input type="checkbox" checked={wantsProp} onChange={() => setWantsProp(!wantsProp)} />
            Nothing has this tag yet. Put a prop with it on the map
          </label>
        )}
        <Button type="submit" variant="primary" disabled={tag === ""}>
          Create
        </Button>
      </form>
    </Dialog>
  );
}
