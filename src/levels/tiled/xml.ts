/** Tiled's XML in the shape of its JSON. */
import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { CompileError } from "../../document/diagnostics.ts";
import { LEVEL_LIMITS } from "../model/limits.ts";
import { limitElements, refuseNesting } from "../model/text.ts";

const NUMBERS = new Set(
  `id gid firstgid x y width height rotation opacity offsetx offsety tilewidth tileheight columns margin spacing
   hexsidelength skewx skewy tileid duration`.split(/\s+/),
);
const FLAGS = new Set(["visible", "repeatx", "repeaty"]);
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

type Json = Record<string, unknown>;

/** A map, a tileset, a template or a file of object types. Its `type` says which. */
export function jsonOfXml(text: string): unknown {
  const root = rootOf(text);
  if (root.name === "objecttypes")
    return childrenOf(root, "objecttype").map((type) => ({
      name: type.attributes.name,
      members: childrenOf(type, "property").map(({ attributes }) => ({ ...attributes, value: attributes.default })),
    }));
  const json = convert(root, 1);
  if (root.name !== "template") return { ...json, type: root.name };
  return {
    type: root.name,
    tileset: (json.tilesets as Json[] | undefined)?.[0],
    object: (json.objects as Json[] | undefined)?.[0],
  };
}

function rootOf(text: string): XmlElement {
  limitElements(text, /<[^/]/g);
  try {
    return parseXml(text).root!;
  } catch (thrown) {
    if (thrown instanceof RangeError) refuseNesting();
    if (!(thrown instanceof XmlError)) throw thrown;
    const { line, column, message } = thrown;
    const cause = `The XML is damaged: ${message.replace(/ \(line \d+, column \d+\)[^]*/, "").slice(0, 200)}.`;
    throw new CompileError([{ severity: "error", code: "syntax", message: cause, line, column }]);
  }
}

function childrenOf({ children }: XmlElement, name?: string): XmlElement[] {
  return children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name ?? child.name) === child.name,
  );
}

/** Text that is no number stays text, for the schema to refuse. */
function numberOf(text: string): unknown {
  return Number.isNaN(Number(text)) ? text : Number(text);
}

function attributesOf({ attributes }: XmlElement): Json {
  const json: Json = {};
  for (const [name, text] of Object.entries(attributes))
    json[name] = NUMBERS.has(name) ? numberOf(text) : FLAGS.has(name) ? text !== "0" : text;
  return json;
}

function convert(element: XmlElement, depth: number): Json {
  if (depth > LEVEL_LIMITS.nesting) refuseNesting();
  const json = attributesOf(element);
  const lists: Record<string, unknown[]> = {};
  const add = (list: string, member: unknown): void => void (lists[list] ??= []).push(member);
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    if (name === "objectgroup" && element.name === "tile") json.objectgroup = convert(child, depth + 1);
    else if (LAYER_TYPES.has(name)) add("layers", { ...convert(child, depth + 1), type: LAYER_TYPES.get(name) });
    else if (name === "tileset" || name === "tile" || name === "object") add(`${name}s`, convert(child, depth + 1));
    else if (name === "properties") json.properties = propertiesOf(child, depth + 1);
    else if (name === "tileoffset" || name === "grid") json[name] = attributesOf(child);
    else if (name === "animation") json[name] = childrenOf(child, "frame").map(attributesOf);
    else if (name === "polygon" || name === "polyline") json[name] = pointsOf(attributes.points);
    else if (["point", "ellipse", "capsule", "text"].includes(name)) json[name] = true;
    else if (name === "data") Object.assign(json, dataOf(child));
    else if (name === "image") {
      const { source, width, height, trans } = attributesOf(child);
      Object.assign(json, { image: source, imagewidth: width, imageheight: height, transparentcolor: trans });
    }
  }
  return Object.assign(json, lists);
}

function pointsOf(text = ""): Json[] {
  return Array.from(text.matchAll(/\S+/g), ([pair]) => {
    const [x, y] = pair.split(",").map(numberOf);
    return { x, y };
  });
}

function dataOf(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const contents = (holder: XmlElement): unknown =>
    encoding ? ownText(holder) : childrenOf(holder, "tile").map(({ attributes }) => numberOf(attributes.gid ?? "0"));
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...attributesOf(chunk), data: contents(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: contents(data) }) };
}

function ownText({ children }: XmlElement): string {
  return children.map((child) => (child instanceof XmlElement || !("text" in child) ? "" : child.text)).join("");
}

function propertiesOf(list: XmlElement, depth: number, name = "property"): Json[] {
  if (depth > LEVEL_LIMITS.nesting) refuseNesting();
  return childrenOf(list, name).map((property) => {
    const { type, value = ownText(property) } = property.attributes;
    if (type === "list") return { ...property.attributes, value: propertiesOf(property, depth + 1, "item") };
    if (type !== "class") return { ...property.attributes, value };
    // Unlike JSON, XML says each member's type.
    const members = childrenOf(property, "properties").flatMap((inner) => propertiesOf(inner, depth + 2));
    return { ...property.attributes, value: members };
  });
}
