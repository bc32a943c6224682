import type { ArgumentValues } from "../../runtime/messages/arguments.ts";
import { sendFitted } from "../../runtime/messages/fit-text.ts";
import {
  defineSender,
  knownSettings,
  profileProblem,
  RECIPIENTS,
  send,
  type Settings,
  TEXT,
} from "../shared/define-sender.ts";
import { audienceOf, toSuffix } from "../shared/recipients.ts";

const fields = {
  title: { type: "text", default: "Welcome", help: "The heading of the `info` panel." },
  text: { ...TEXT, default: "Good luck.", help: "What the `info` panel says." },
  panel: {
    type: "text",
    mode: "literal",
    default: "info",
    advanced: true,
    help: "The name of one of the game's panels.",
  },
  ...RECIPIENTS,
} as const;

type Key = readonly [key: string, value: string];

/** A row wins over the key that a field would set. */
function menuMessage({ panel, title, text }: Settings<typeof fields>, rows: readonly Key[]): ArgumentValues {
  const own = panel === "info" ? Object.entries({ title, type: "0", msg: text }) : [];
  return { name: panel, show: true, keys: [...new Map([...own, ...rows])].flat() };
}

export const menu = defineSender({
  type: "menu",
  title: "Menu",
  icon: "panel-top",
  help: "Opens one of the game's panels. By default it is `info`, which shows a title and some text.",
  keywords: ["panel", "dialog", "window", "motd", "vguimenu", "usermessage"],
  fields,
  rows: {
    label: "key",
    help: "Each row is a further key for the panel.",
    fields: { value: { ...TEXT, default: "", help: "Its value." } },
  },
  inputs: { in: {}, stop: { help: "Closes the panel.", reads: ["players"] } },
  summary: (node) => `open ${node.show(node.name("panel") === "info" ? "title" : "panel")}${toSuffix(node)}`,
  check(node) {
    const rows = node.rows.map(({ id, value }): Key => [id, typeof value === "string" && !node.has(id) ? value : ""]);
    return profileProblem(node, "VGUIMenu", menuMessage(knownSettings(node, fields), rows), () => ({}));
  },
  on: {
    in(node, values) {
      const rows = node.rows.map(({ id }, i): Key => [id as string, values.rows[i] as string]);
      // With another `type`, the text may be an address, which is no use cut short.
      const prose = rows.some(([key]) => key === "type") ? ["title"] : ["title", "text"];
      sendFitted({ ...node.fields, ...values }, prose, (fitted) =>
        send(node, "VGUIMenu", menuMessage(fitted, rows), audienceOf(node, values)),
      );
      node.fire("out");
    },
    stop: (node, values) =>
      send(node, "VGUIMenu", { name: node.fields.panel, show: false, keys: [] }, audienceOf(node, values)),
  },
});
