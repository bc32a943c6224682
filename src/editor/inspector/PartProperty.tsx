import type { ReactElement } from "react";
import { type DeclarationKind, listedIn } from "../../document/name-ids.ts";
import { FILE } from "../../document/schema.ts";
import { partPathFor } from "../../project/homes.ts";
import { fileOf, PROJECT_FILE } from "../../project/parts.ts";
import { Property } from "../fields/Property.tsx";
import { edit, useDocument } from "../stores/document.ts";
import { notify } from "../stores/notices.ts";
import { PathInput } from "./SourceSection.tsx";

/** Which of a project's files holds a declaration. What belongs to a level or a graph is in that one's file. */
export function PartProperty({ kind, index }: { kind: DeclarationKind; index: number }): ReactElement | null {
  const file = useDocument(({ document }) => fileOf(listedIn(document, kind)[index]?.item));
  if (file === undefined) return null;
  const move = (typed = ""): void => {
    const path = partPathFor(typed || PROJECT_FILE);
    if (path === undefined)
      return notify(`"${typed}" cannot be a file of this project. Give a path inside its folder.`, { tone: "warning" });
    edit(`Move to ${path}`, (draft) => void Object.assign(listedIn(draft, kind)[index]!.item, { [FILE]: path }));
  };
  return (
    <Property label="saved in" help="The file of the project that holds it. Type another path to move it there.">
      <PathInput label="Saved in" path={file} placeholder="" onChange={move} />
    </Property>
  );
}
