import { type FlowNode, isWhole } from "../../compiler/check/flow.ts";
import { listText, secondsText } from "../../definition/explain.ts";
import { showValue } from "../../definition/view.ts";
import type { ScenarioInput } from "../../document/schema.ts";
import { asWritten } from "../../runtime/values/data.ts";
/** Trace entries, inputs and outputs in a designer's words. */
import type { Argument } from "../../runtime/values/host.ts";
import { isList } from "../../runtime/values/types.ts";
import { briefText, type ObservedValue } from "../trace/observed-values.ts";
import { firedText, viewOf } from "../trace/own-words.ts";
import { chainOf, type TraceEntry, waitBefore } from "../trace/trace-entry.ts";
import { kindOfState } from "../trace/traced-program.ts";

/** One sentence of an explanation. With a node, the node is its subject. */
export interface Sentence {
  readonly node: FlowNode | null;
  readonly text: string;
  /** The id of the entity whose copy the node is in. */
  readonly self?: string;
  /** Other nodes, whose ids are in the text in quotation marks. */
  readonly mentions?: readonly FlowNode[];
  readonly micros?: number;
  readonly observed?: readonly ObservedValue[];
}

/** "in 2 s". What is due at this very instant runs as the next tick begins. */
export function dueText(micros: number): string {
  return micros <= 0 ? "at the next tick" : `in ${secondsText(micros)}`;
}

/** The end of "has not fired", which a recording can say only of its own stretch. */
export function soFar({ beginsMidGame }: { readonly beginsMidGame: boolean }, otherwise = ""): string {
  return beginsMidGame ? " since the recording began" : otherwise;
}

/** "its state patrol", or for the state that stands for a whole level, "its level cellar". */
export function stateText(state: FlowNode): string {
  return `its ${kindOfState(state)} ${isWhole(state) ? state.scope.graph.name : state.document.id}`;
}

export function inactiveText(state: FlowNode, verb: "is" | "was"): string {
  return `${stateText(state)} ${verb} not ${kindOfState(state) === "level" ? "loaded" : "active"}`;
}

export function isMovement({ set, move }: Pick<ScenarioInput, "set" | "move">): boolean {
  return set ? Object.keys(set).every((name) => name === "position" || name === "angles") : move !== undefined;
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
  if (input.finish !== undefined)
    return `The game finished ${input.finish}${of ? ` for ${of}` : ""}${input.exit ? ` by ${input.exit}` : ""}`;
  if (input.fail !== undefined) return `The game failed ${input.fail}${of ? ` for ${of}` : ""}`;
  if (input.level !== undefined) return input.level ? `The game went to ${input.level}` : "The game left its level";
  if (input.network !== undefined) return `The network changed${of ? ` for ${of}` : ""}`;
  if (isMovement(input)) return `${of} moved`;
  const writes = Object.entries(set ?? answer ?? {}).map(
    ([name, value]) =>
      `${of ? `${of}.` : ""}${name} to ${typeof value === "number" ? briefText(value) : showValue(value)}`,
  );
  return `The game set ${listText(writes)}`;
}

/** An entity coming or going, a call being dropped, or the level changing. Undefined for any other output. */
export function changeText({ kind, id, tags, name, self }: Readonly<Record<string, unknown>>): string | undefined {
  if (kind === "level" && name === null) return "No level is loaded";
  if (kind === "level" && typeof name === "string") return `The level ${name} is loaded`;
  if (kind === "cancel" && typeof name === "string")
    return `${name} was cancelled${typeof self === "string" ? ` for ${self}` : ""}`;
  if (typeof id !== "string") return undefined;
  if (kind === "removed") return `${id} was removed`;
  const tagged = isList(tags) && tags.length > 0 ? `, tagged ${listText(tags.map(String))}` : "";
  return kind === "added" ? `${id} was added${tagged}` : undefined;
}

/** An output, or as much of one as a test expects, without its time. */
export function outputText(output: Readonly<Record<string, unknown>>): string {
  const { at: _at, kind, client: _client, text, message, name, ...rest } = output;
  const words = kind === "log" || kind === undefined ? text : (message ?? changeText(output));
  if (typeof words === "string") return words;
  const title = [kind === "action" && name ? undefined : kind, name].filter(Boolean).join(" ");
  const args = rest.args && asWritten(rest.args as Record<string, Argument>);
  const details = args ?? rest.fields ?? { ...rest, text };
  const fields = Object.entries(details).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}: ${JSON.stringify(value)}`],
  );
  return `${title}(${fields.join(", ")})${rest.args && typeof rest.self === "string" ? ` for ${rest.self}` : ""}`;
}

function summaryOf(node: FlowNode): string {
  return node.type.summary(viewOf(node));
}

function firingText(entry: TraceEntry): string {
  const { name, note } = entry;
  const node = entry.node!;
  if (node.document.muted) return "is muted, so it passed the signal on";
  const own = node.type.memory ? note : firedText(entry, undefined);
  if (own) return own;
  const wait = waitBefore(entry);
  const wentOn = `went on${name === "out" ? "" : ` by ${node.shape.outputs.get(name)?.label ?? name}`}`;
  if (wait !== undefined) return `${wentOn} after ${secondsText(wait)}`;
  return `${name === "out" ? "ran" : wentOn}: ${summaryOf(node)}`;
}

function stopText({ node, name, who, cause, note }: TraceEntry): string {
  if (name === "moved") return `was not entered, because an earlier handler of the same event had moved to ${note}`;
  if (name === "left" && note)
    return `did not change, because the signal came from ${note}, which an earlier handler of the same event had left`;
  if (name === "left") return "did not change, because a Zone's last exit cannot enter or leave states";
  if (name === "filter")
    return `ignored ${cause?.name ?? "the event"}, because “${viewOf(node!).show("if")}” was false`;
  if (name === "state") return `was not listening, because ${inactiveText(node!.state!, "was")}`;
  return `dropped the signal, because ${who ?? "its key"} had been removed`;
}

function entryText(entry: TraceEntry): string {
  const { kind, node, name, who } = entry;
  if (kind === "input") return name;
  if (kind === "event") return `${name} was raised${who ? ` for ${who}` : ""}`;
  if (kind === "gap") return "… and so on, many times round …";
  if (kind === "fault") return `faulted: ${name}`;
  if (kind === "fire") return firingText(entry);
  if (kind === "stop") return stopText(entry);
  if (entry.note === "held") return "began to wait";
  return name === "in" || name === "" ? `ran: ${summaryOf(node!)}` : `got a signal at ${name}`;
}

/** A copy, a stand-in or a level beginning or ending. */
function wholeText({ node, name, self }: TraceEntry): string {
  const { graph } = node!.scope;
  if (graph.subgraph) return `The stand-in ${graph.name} took the call`;
  if (graph.for !== undefined) return `The behaviour ${graph.name} started on ${self}`;
  return `The level ${graph.name} was ${name}`;
}

export function sentenceOf(entry: TraceEntry): Sentence {
  const { node, micros, cause } = entry;
  if (node && isWhole(node)) return { node: null, micros, text: entry.kind === "fire" ? wholeText(entry) : entry.name };
  const own = cause?.node === node && cause.kind === "arrive" ? cause.observed : undefined;
  return {
    node,
    self: entry.self ?? undefined,
    micros,
    text: entryText(entry),
    observed: [...(own ?? []), ...(entry.observed ?? [])],
  };
}

/** The chain that led to an entry, with one sentence for each node's part in it. */
export function chainSentences(last: TraceEntry): Sentence[] {
  const chain = chainOf(last);
  const sentences: Sentence[] = [];
  for (const [i, entry] of chain.entries()) {
    const next = chain[i + 1];
    const isSummedUp =
      entry.node !== null && next?.node === entry.node && !(entry.note === "held" && next.kind === "resume");
    // The input or the node that raised an event stands for it, and shows its arguments and target.
    if (entry.kind === "event" && i > 0 && chain[i - 1]!.kind !== "gap")
      sentences.push({ ...sentences.pop()!, observed: entry.observed });
    else if (!isSummedUp) sentences.push(sentenceOf(entry));
  }
  return sentences;
}
