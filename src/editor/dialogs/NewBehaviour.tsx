import { type FormEvent, type ReactElement, useState } from "react";
import { BUILT_IN_TAGS } from "../../document/declarations.ts";
import { graphsOf } from "../../document/name-ids.ts";
import { camelCase } from "../../document/names.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import { declare } from "../editing/declare.ts";
import { nameOptions } from "../fields/name-options.ts";
import { editedSceneIn, mappedScene } from "../preview/map/edited-scene.ts";
import { newTaggedProp } from "../preview/scene/tagged-prop.ts";
import { edit, useDocument } from "../stores/document.ts";
import { inspect } from "../stores/inspected.ts";
import { closeDialog } from "../stores/layout.ts";
import { findGraph } from "../stores/view.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";

const MOST_SUGGESTED = 12;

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
    const prop = isNew && wantsProp && newTaggedProp(mappedScene().scene, tag);
    edit("Add behaviour", (draft) => {
      declare(draft, "graph", name, { tag });
      if (prop) (editedSceneIn(draft).props ??= []).push(prop);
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
