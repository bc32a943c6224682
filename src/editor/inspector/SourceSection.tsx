import { FolderOpen, Plus, RefreshCw, Unlink } from "lucide-react";
import { type ReactElement, useState } from "react";
import { pathIn } from "../../document/files.ts";
import { valueNameProblem } from "../../document/names.ts";
import type { SceneDocument } from "../../document/schema.ts";
import type { UndeclaredProperty } from "../../levels/scene/values.ts";
import { declare } from "../editing/declare.ts";
import { lookAtNamedFiles, useSaving } from "../files/autosave.ts";
import { KeptFiles } from "../files/kept-files.ts";
import { chooseSource, holderOf, setSource, type Taker } from "../files/sources.ts";
import { edit, useDocument } from "../stores/document.ts";
import { useNamedFiles } from "../stores/named-files.ts";
import { fillFor, useFills } from "../stores/resolved.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Section } from "./Section.tsx";

const PROPERTIES_SHOWN = 30;

/** The level file of a scene, or the spreadsheet of a table. */
export function SourceSection({ taker }: { taker: Taker }): ReactElement {
  const holder = useDocument(({ document }) => holderOf(document, taker));
  const fill = useFills(() => holder && fillFor(holder)?.[1]);
  const isServed = useSaving(({ file }) => file?.backend.place === "disk");
  const from = holder?.from;
  const isScene = "level" in taker;
  const title = isScene ? "Level file" : "Spreadsheet";
  return (
    <Section
      title={title}
      action={
        from !== undefined && (
          <IconButton icon={Unlink} label="Stop using the file" onClick={() => void setSource(taker, undefined)} />
        )
      }
    >
      <div className="hstack">
        <PathInput
          key={from}
          label={`${title} path`}
          path={from}
          placeholder={isServed ? "None" : isScene ? "None. Drop one on the map" : "None"}
          onChange={(path) => void setSource(taker, path)}
        />
        <Button icon={FolderOpen} onClick={() => chooseSource(taker)}>
          Choose…
        </Button>
      </div>
      {from === undefined && isScene && (
        <p className="soft inspector-help">
          A Tiled map, an LDtk level or a glTF file. Its objects become props and zones.
        </p>
      )}
      {fill?.isRead && isScene && <p className="soft inspector-help">{contentsOf(fill.value, holder!)}</p>}
      {from !== undefined && <FollowButton />}
      {fill?.details && <Undeclared properties={fill.details.undeclared} />}
    </Section>
  );
}

interface PathInputProps {
  readonly label: string;
  readonly path: string | undefined;
  readonly placeholder: string;
  readonly onChange: (path: string | undefined) => void;
}

/** It applies what is typed on Enter or on leaving, so that no half-typed path is looked for. */
export function PathInput({ label, path = "", placeholder, onChange }: PathInputProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const apply = (): void => {
    setTyped(undefined);
    // Windows copies a path with quotes round it.
    const next = pathIn("", (typed ?? path).trim().replace(/^"(.*)"$/, "$1"));
    if (typed !== undefined && next !== path) onChange(next || undefined);
  };
  return (
    <input
      className="input code grow"
      aria-label={label}
      title={path}
      spellCheck={false}
      placeholder={placeholder}
      data-applied={typed === undefined || undefined}
      value={typed ?? path}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={apply}
      onKeyDown={({ key }) => (key === "Enter" ? apply() : key === "Escape" && setTyped(undefined))}
    />
  );
}

function contentsOf(filled: SceneDocument, own: SceneDocument): string {
  const count = (list: "props" | "zones" | "walls" | "spawns", noun: string): string => {
    const number = (filled[list]?.length ?? 0) - (own[list]?.length ?? 0);
    return `${number || "no"} ${noun}${number === 1 ? "" : "s"}`;
  };
  return `It has ${count("props", "prop")}, ${count("zones", "zone")}, ${count("walls", "wall")} and ${count("spawns", "spawn point")}.`;
}

/** After a reload, a browser looks at the originals of its copies only once the designer has agreed. */
function FollowButton(): ReactElement | null {
  const locked = useNamedFiles(({ files }) =>
    files instanceof KeptFiles && files.locked.length > 0 ? files : undefined,
  );
  if (!locked) return null;
  return (
    <Button icon={RefreshCw} onClick={() => void locked.unlock().then(lookAtNamedFiles)}>
      Follow changes to the files again
    </Button>
  );
}

/** A property of one class goes to that class's behaviour, if it has one. */
function declareProperty({ name, type = "text", tags }: UndeclaredProperty): void {
  edit(`Declare ${name}`, (draft) => {
    const within =
      tags.length === 1 ? draft.graphs.find((graph) => graph.for === tags[0] && !graph.subgraph) : undefined;
    declare(draft, "variable", name, { type, per: "entity", within });
  });
}

function Undeclared({ properties }: { properties: readonly UndeclaredProperty[] }): ReactElement | null {
  const usable = properties.filter(({ name }) => !valueNameProblem(name) && name !== "id");
  if (usable.length === 0) return null;
  return (
    <div role="group" aria-label="Undeclared properties">
      <p className="soft inspector-help">Graphs can read these properties once they are declared:</p>
      {usable.slice(0, PROPERTIES_SHOWN).map((property) => (
        <div key={property.name} className="hstack inspector-property">
          <code className="clip">{property.name}</code>
          <span className="grow clip soft">
            {[property.type, property.tags.filter(Boolean).join(", ")].filter(Boolean).join(", of ")}
          </span>
          <Button
            icon={Plus}
            variant="quiet"
            aria-label={`Declare ${property.name}`}
            onClick={() => declareProperty(property)}
          >
            Declare
          </Button>
        </div>
      ))}
    </div>
  );
}
