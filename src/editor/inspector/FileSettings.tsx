import type { ReactElement } from "react";
import { NODE_KINDS, type NodeKind } from "../../definition/node.ts";
import { graphsOf } from "../../document/name-ids.ts";
import { DEFAULT_GAME, type Game, GAMES, PROFILES } from "../../runtime/messages/format/profiles.ts";
import { GROUP_TITLES, namesMessage } from "../canvas/catalogue/catalogue.ts";
import { usesNetwork } from "../editing/declaration-kinds.ts";
import { setSupplied } from "../editing/declare.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { Property, setOrDelete, setting, TextProperty } from "../fields/Property.tsx";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { Section } from "./Section.tsx";

const SUPPLIED = [
  { list: "ids", label: "game's ids", help: "Entities that your game adds. Any other unknown id is a warning." },
  { list: "tags", label: "game's tags", help: "Tags that your game gives. Any other unknown tag is a warning." },
] as const;

export function FileSettings(): ReactElement {
  const document = useDocument((state) => state.document);
  const isProject = useDocument((state) => state.isProject);
  const library = useAnalysis((analysis) => analysis.library);
  const { name, description, messageProfile = DEFAULT_GAME } = document;
  const usesMessages =
    document.messageProfile !== undefined ||
    usesNetwork(document) ||
    graphsOf(document).some(({ nodes }) => nodes?.some(({ type }) => namesMessage(library.get(type))));
  const write = (key: "name" | "description") => (text: string | undefined, gesture: string) =>
    edit(`Edit the file's ${key}`, (draft) => setOrDelete(draft, key, text), gesture);
  const setProfile = (game: Game): void =>
    edit("Set the message profile", (draft) =>
      setOrDelete(draft, "messageProfile", game === DEFAULT_GAME ? undefined : game),
    );
  return (
    <Section title={isProject ? "Project" : "File"}>
      <TextProperty label="Title" value={name} placeholder="Untitled" onChange={write("name")} />
      <TextProperty label="Description" value={description} placeholder="What to try" onChange={write("description")} />
      {usesMessages && (
        <Property label="messages" help="The game whose message layouts and limits this file follows.">
          <select
            className="input"
            aria-label="Message profile"
            value={messageProfile}
            onChange={({ target }) => setProfile(target.value as Game)}
          >
            {GAMES.map((game) => (
              <option key={game} value={game}>
                {PROFILES[game].title}
              </option>
            ))}
          </select>
        </Property>
      )}
      {SUPPLIED.map(({ list, label, help }) => (
        <Property key={list} label={label} help={help}>
          <FieldEditor
            spec={setting("text[]")}
            label={label}
            value={document.supplied?.[list] ?? []}
            onChange={(names, gesture) =>
              edit("Set what the game supplies", (draft) => setSupplied(draft, list, names as string[]), gesture)
            }
          />
        </Property>
      ))}
      <PaletteGroups hidden={document.hiddenGroups} />
    </Section>
  );
}

function PaletteGroups({ hidden = [] }: { hidden: readonly string[] | undefined }): ReactElement {
  const toggle = (kind: NodeKind): void => {
    const next = hidden.includes(kind) ? hidden.filter((other) => other !== kind) : [...hidden, kind];
    edit("Choose the palette's groups", (draft) =>
      setOrDelete(draft, "hiddenGroups", next.length > 0 ? next : undefined),
    );
  };
  return (
    <Property label="palette" help="The groups of nodes that are offered in this file.">
      <div className="inspector-groups" role="group" aria-label="Palette groups">
        {NODE_KINDS.map((kind) => (
          <label key={kind} className="field-check">
            <input type="checkbox" checked={!hidden.includes(kind)} onChange={() => toggle(kind)} />
            {GROUP_TITLES[kind]}
          </label>
        ))}
      </div>
    </Property>
  );
}
