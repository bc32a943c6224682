import type { FlowNode } from "../../compiler/check/flow.ts";
import { showValue } from "../../definition/view.ts";
import type { ScenarioInput } from "../../document/schema.ts";
/** Steps and inputs in a designer's words. */
import { MICROS } from "../../runtime/values/time.ts";
import type { ObservedValue } from "../trace/observed-values.ts";
import { chainOf, type TraceEntry } from "../trace/trace-entry.ts";

/** One sentence of an explanation. With a node, the node is its subject. */
export interface Sentence {
  readonly node: FlowNode | null;
  readonly text: string;
  readonly micros?: number;
  readonly observed?: readonly ObservedValue[];
}

export function secondsText(micros: number): string {
  return `${Number((micros / MICROS).toFixed(2))} s`;
}

export function listText(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export function isMovement({ set }: Pick<ScenarioInput, "set">): boolean {
  return set !== undefined && Object.keys(set).every((name) => name === "position" || name === "angles");
}

export function inputText(input: ScenarioInput): string {
  const { of, set, answer } = input;
  if (input.emit !== undefined) return `The game raised ${input.emit}${input.who ? ` for ${input.who}` : ""}`;
  if (input.raise !== undefined) return `${of} raised ${input.raise}`;
  if (input.press !== undefined)
    return input.press === "release" ? `${of} let go of fire` : `${of} pressed ${input.press}`;
  if (input.add !== undefined) return `${input.add} ${input.tags?.includes("player") ? "joined" : "was added"}`;
  if (input.remove !== undefined) return `${input.remove} left`;
  if (input.tag !== undefined) return `${of} was tagged ${input.tag}`;
  if (input.untag !== undefined) return `${of} lost the tag ${input.untag}`;
  if (input.network !== undefined) return `The network changed${of ? ` for ${of}` : ""}`;
  if (isMovement(input)) return `${of} moved`;
  const writes = Object.entries(set ?? answer ?? {}).map(
    ([name, value]) => `${of ? `${of}.` : ""}${name} to ${showValue(value)}`,
  );
  return `The game set ${listText(writes)}`;
}

/** An output, or as much of one as a test expects, without its time. */
export function outputText(output: Readonly<Record<string, unknown>>): string {
  const { at: _at, kind, client: _client, text, message, name, ...rest } = output;
  const words = kind === "log" || kind === undefined ? text : message;
  if (typeof words === "string") return words;
  const title = [kind === "action" && name ? undefined : kind, name].filter(Boolean).join(" ");
  const details = rest.args ?? rest.fields ?? { ...rest, text };
  const fields = Object.entries(details).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}: ${JSON.stringify(value)}`],
  );
  return `${title}(${fields.join(", ")})`;
}

export function conditionText(node: FlowNode): string {
  return `“${node.view.show("if")}”`;
}

function refusalText({ node, note }: TraceEntry): string {
  if (note === "closed") return "it was closed";
  if (note.startsWith("cooling")) return `it was cooling down, with ${note.replace("cooling ", "")} to go`;
  return `it had reached its limit of ${node!.view.show("limit")}`;
}

function firingText(entry: TraceEntry): string {
  const { name, who, cause } = entry;
  const node = entry.node!;
  const { view, type } = node;
  const waited = cause?.kind === "resume" && cause.cause ? secondsText(entry.micros - cause.cause.micros) : undefined;
  if (node.document.muted) return "is muted, so it passed the signal on";
  if (name === "cancelled") return "was cancelled";
  if (name === "timeout") return `gave up after ${waited}`;
  switch (type.type) {
    case "on":
      return `heard ${view.name("event")}`;
    case "start":
      return "fired as the game began";
    case "after":
    case "every":
      return `came due (${type.summary(view)})`;
    case "when":
      return `found ${conditionText(node)} true`;
    case "watch":
      return `saw ${conditionText(node)} become ${name === "rose"}${who ? ` for ${who}` : ""}`;
    case "zone":
      return `saw ${who} ${name === "enter" ? "enter" : "leave"} ${view.name("zone")}`;
    case "branch":
      return `found ${conditionText(node)} ${name}`;
    case "switch":
      return name === "else" ? "found no row true" : `found row ${name} true`;
    case "gate":
      return name === "refused"
        ? `refused${who ? ` ${who}` : ""}: ${refusalText(entry)}`
        : `let ${who ?? "it"} through`;
    case "pick":
      return `picked ${name}`;
    case "join":
      return "had heard from all its rows";
    case "delay":
      return `waited ${waited}`;
    case "state":
      return `was ${name}`;
  }
  if (type.kind === "waiting" && waited) return `went on${name === "out" ? "" : ` by ${name}`} after ${waited}`;
  return `${name === "out" ? "ran" : `went on by ${name}`}: ${type.summary(view)}`;
}

function stopText({ node, name, who }: TraceEntry): string {
  if (name === "filter") return `ignored ${node!.view.name("event")}, because ${conditionText(node!)} was false`;
  if (name === "state") return `was not listening, because its state ${node!.state?.document.id} was not active`;
  return `dropped the signal, because ${who ?? "its key"} had been removed`;
}

function stepText(entry: TraceEntry): string {
  const { kind, node, name, who } = entry;
  if (kind === "input") return inputText(entry.input!);
  if (kind === "event") return `${name} was raised${who ? ` for ${who}` : ""}`;
  if (kind === "gap") return "… and so on, many times round …";
  if (kind === "fault") return `faulted: ${name}`;
  if (kind === "fire") return firingText(entry);
  if (kind === "stop") return stopText(entry);
  if (entry.note === "held") return "began to wait";
  return name === "in" || name === "" ? `ran: ${node!.type.summary(node!.view)}` : `got a signal at ${name}`;
}

export function sentenceOf(entry: TraceEntry): Sentence {
  const { node, micros, cause } = entry;
  const own = cause?.node === node && cause.kind === "arrive" ? cause.observed : undefined;
  return { node, micros, text: stepText(entry), observed: [...(own ?? []), ...(entry.observed ?? [])] };
}

/** The chain that led to a step, with one line for each node's part in it. */
export function chainSentences(last: TraceEntry): Sentence[] {
  const chain = chainOf(last);
  const lines: Sentence[] = [];
  for (const [i, step] of chain.entries()) {
    const next = chain[i + 1];
    const isSummedUp =
      step.node !== null && next?.node === step.node && !(step.note === "held" && next.kind === "resume");
    const before = chain[i - 1];
    if (step.kind === "event" && (before?.input?.emit === step.name || before?.node))
      lines.push({ ...lines.pop()!, observed: step.observed });
    else if (!isSummedUp && !(step.kind === "event" && before?.kind === "input")) lines.push(sentenceOf(step));
  }
  return lines;
}
