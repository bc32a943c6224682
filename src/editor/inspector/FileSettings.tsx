import type { ReactElement } from "react";
import { DEFAULT_GAME, type Game, GAMES, PROFILES } from "../../runtime/messages/format/profiles.ts";
import { Property, TextProperty, setOrDelete } from "../fields/Property.tsx";
import { edit, useDocument } from "../stores/document.ts";
import { Section } from "./Section.tsx";

export function FileSettings(): ReactElement {
  const { name, description, messageProfile = DEFAULT_GAME } = useDocument((state) => state.document);
  const write = (key: "name" | "description") => (text: string | undefined, gesture: string) =>
    edit(`Edit the file's ${key}`, (draft) => setOrDelete(draft, key, text), gesture);
  const setProfile = (game: Game): void =>
    edit("Set the message profile", (draft) =>
      setOrDelete(draft, "messageProfile", game === DEFAULT_GAME ? undefined : game),
    );
  return (
    <Section title="File">
      <TextProperty label="Title" value={name} placeholder="Untitled" onChange={write("name")} />
      <TextProperty label="Description" value={description} placeholder="What to try" onChange={write("description")} />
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
    </Section>
  );
}
