/** Plays a file's first scenario, and words what went in and what came out. */
import { inputText, outputText } from "../src/debug/why/words.ts";
import { groupBy } from "../src/document/group-by.ts";
import type { CuewireDocument, ScenarioInput } from "../src/document/schema.ts";
import { compile } from "../src/index.ts";
import type { Output } from "../src/runtime/engine/options.ts";
import { runScenario } from "../src/sandbox/scenario.ts";

type Point = readonly number[];

/** Where a player has gone, by the prop that stands there or the box that holds it. */
function placeText({ scene }: CuewireDocument, point: Point): string {
  const prop = scene?.props?.find(({ values }) =>
    point.slice(0, 2).every((n, i) => n === (values!.position as Point)[i]),
  );
  const zone = scene?.zones?.find(({ min, max }) =>
    [0, 1].every((i) => min![i]! <= point[i]! && point[i]! <= max![i]!),
  );
  return prop ? `went up to ${prop.id}` : zone ? `entered the zone ${zone.name}` : "went away";
}

function causeText(document: CuewireDocument, input: ScenarioInput): string {
  const { emit, who, target, args = {}, set, of, remove, network } = input;
  if (set?.position) return `${of} ${placeText(document, set.position as Point)}`;
  if (remove) return `${remove} was removed`;
  if (network) return `${of}'s connection slowed to ${network.latency} s each way`;
  if (!emit) return inputText(input);
  const values = Object.entries(args).map(([name, value]) => `, with ${name} ${JSON.stringify(value)}`);
  return `\`${emit}\`${who ? ` by ${who}` : ""}${target ? ` at ${target}` : ""}${values.join("")}`;
}

function resultText(output: Output): string {
  const { kind, name, client, text, fields, action, sound, self } = output as Record<string, unknown>;
  if (kind === "log") return `“${text as string}”`;
  if (kind === "action") return `The game gets \`${name as string}\`${self ? ` for ${self as string}` : ""}`;
  if (name === "sound")
    return `${client as string} ${action === "stop" ? "stops hearing" : "hears"} the ${sound as string}`;
  if (kind !== "message") return outputText(output);
  if (name === "Rumble") return `${client as string}'s controller shakes`;
  if (name === "VGUIMenu") return `${client as string} sees the panel`;
  const { text: line, format, params } = fields as { text?: string; format?: string; params?: string[] };
  const shown = line ?? (params?.[0] || format);
  return shown ? `${client as string} sees “${shown}”` : `${client as string} gets ${name as string}`;
}

/** A row for each moment: its time, what happened, and what the graph did. Players are there from the start. */
export function timelineOf(document: CuewireDocument): string[][] {
  const scenario = document.scenarios![0]!;
  const outputs: Output[] = [];
  runScenario(compile(document), scenario, { onOutput: (output) => outputs.push(output) });
  const inputs = scenario.inputs!.filter(({ at, add }) => !(add && at === 0));
  const [causes, results] = [groupBy(inputs, ({ at }) => at), groupBy(outputs, ({ at }) => at)];
  return [...new Set([...causes.keys(), ...results.keys()])]
    .sort((a, b) => a - b)
    .map((at) => [
      `${at} s`,
      (causes.get(at) ?? []).map((input) => causeText(document, input)).join("; "),
      (results.get(at) ?? []).map(resultText).join("; "),
    ]);
}
