import { FolderOpen } from "lucide-react";
import type { ReactElement } from "react";
import { folderOf } from "../../document/files.ts";
import { holdersIn } from "../../document/from.ts";
import { splitFrom } from "../../levels/kinds.ts";
import type { Offer } from "../../levels/offers.ts";
import { KINDS } from "../editing/declaration-kinds.ts";
import { useSaving } from "../files/autosave.ts";
import { pickFiles } from "../files/given-files.ts";
import { fileNameOf, kindFor, setSource, useChoosing } from "../files/sources.ts";
import { useDocument } from "../stores/document.ts";
import { Button } from "../ui/Button.tsx";
import { type Choice, Chooser } from "./Chooser.tsx";
import { useLoaded } from "./use-loaded.ts";

const WORDS = {
  level: { title: "Choose a level file", kinds: "Tiled map, LDtk level or glTF file", like: KINDS.level },
  sheet: { title: "Choose a spreadsheet", kinds: "CSV file", like: KINDS.table },
};

function loadOffers(): Promise<Offer[]> {
  return useSaving.getState().file!.backend.named.offers();
}

/** Lists the files that a scene or a table could take its contents from. */
export function SourceDialog(): ReactElement {
  const { taker, among } = useChoosing();
  const isServed = useSaving(({ file }) => file?.backend.place === "disk");
  const document = useDocument((state) => state.document);
  const { result, failure } = useLoaded(loadOffers);
  const { title, kinds, like } = WORDS[kindFor(taker)];
  const used = new Set(holdersIn(document).map(({ value }) => value.from));
  const offers = (among ?? result ?? []).filter(({ kind }) => kind === kindFor(taker));
  const choices = offers
    .toSorted((a, b) => Number(used.has(a.from)) - Number(used.has(b.from)))
    .map(({ from }): Choice => ({
      text: `${fileNameOf(from)} ${from}`,
      choose: () => void setSource(taker, from),
      render: () => (
        <>
          <like.icon size={15} color={like.colour} aria-hidden />
          <span className="clip chooser-name source-name">{splitFrom(from)[1] ?? fileNameOf(from)}</span>{" "}
          <span className="grow clip soft">{splitFrom(from)[1] ? splitFrom(from)[0] : folderOf(from)}</span>{" "}
          {used.has(from) && <span className="soft">in use</span>}
        </>
      ),
    }));
  const none = isServed ? `There is no ${kinds} in the game's folder.` : `Add a ${kinds}, or drop one here.`;
  return (
    <Chooser
      // Files that have just been added are a new question, and the focus goes back to the list.
      key={among?.map(({ from }) => from).join()}
      title={title}
      placeholder="Type to narrow the list"
      choices={choices}
      empty={failure ?? (result ? none : "Looking…")}
    >
      {!isServed && (
        <div className="hstack source-foot">
          <p className="soft grow">
            This browser keeps a copy.
            {kindFor(taker) === "level" && " Add the tilesets and pictures with it, or drop their folder."}
          </p>
          <Button icon={FolderOpen} variant="primary" onClick={() => void pickFiles(taker)}>
            Add files…
          </Button>
        </div>
      )}
    </Chooser>
  );
}
