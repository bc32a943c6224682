/** What generated code calls to work on text. It never cuts a character in two, or finds a part of one. */
import { characters } from "../values/characters.ts";
import { MICROS } from "../values/time.ts";
import type { Engine } from "./engine.ts";
import { charge, clamp, sized } from "./operations.ts";

/** Going through text counts as list work, so that it cannot hang the game. */
function charactersOf(engine: Engine, node: number, text: string): string[] {
  charge(engine, text.length, node);
  return characters(text);
}

/** The offsets at which a character begins or the text ends. */
function edgesOf(engine: Engine, node: number, text: string): Uint8Array {
  const edges = new Uint8Array(text.length + 1);
  let offset = 0;
  edges[0] = 1;
  for (const { length } of charactersOf(engine, node, text)) edges[(offset += length)] = 1;
  return edges;
}

/** The first offset from `from` at which the part is whole characters of the text, or -1. */
function offsetOf(engine: Engine, node: number, text: string, edges: Uint8Array, part: string, from: number): number {
  let at = text.indexOf(part, from);
  for (; at >= 0 && !(edges[at] && edges[at + part.length]); at = text.indexOf(part, at + 1))
    charge(engine, part.length, node);
  return at;
}

export function sliceText(engine: Engine, node: number, text: string, start: number, end?: number): string {
  return charactersOf(engine, node, text).slice(start, end).join("");
}

export function textIncludes(engine: Engine, node: number, text: string, part: string): boolean {
  return offsetOf(engine, node, text, edgesOf(engine, node, text), part, 0) >= 0;
}

export function textStartsWith(engine: Engine, node: number, text: string, part: string): boolean {
  return text.startsWith(part) && edgesOf(engine, node, text)[part.length] === 1;
}

export function textEndsWith(engine: Engine, node: number, text: string, part: string): boolean {
  return text.endsWith(part) && edgesOf(engine, node, text)[text.length - part.length] === 1;
}

export function splitText(engine: Engine, node: number, text: string, between: string): string[] {
  if (between === "") return charactersOf(engine, node, text);
  const edges = edgesOf(engine, node, text);
  const pieces: string[] = [];
  let from = 0;
  for (let at; (at = offsetOf(engine, node, text, edges, between, from)) >= 0; from = at + between.length)
    pieces.push(text.slice(from, at));
  return [...pieces, text.slice(from)];
}

export function trimText(engine: Engine, node: number, text: string): string {
  const all = charactersOf(engine, node, text);
  let [start, end] = [0, all.length];
  while (start < end && all[start]!.trim() === "") start++;
  while (start < end && all[end - 1]!.trim() === "") end--;
  return all.slice(start, end).join("");
}

export function lowerText(engine: Engine, node: number, text: string): string {
  charge(engine, text.length, node);
  return sized(text.toLowerCase(), node);
}

export function upperText(engine: Engine, node: number, text: string): string {
  charge(engine, text.length, node);
  return sized(text.toUpperCase(), node);
}

export function padText(engine: Engine, node: number, text: string, length: number, filler = " "): string {
  const missing = Math.max(0, length - charactersOf(engine, node, text).length);
  const parts = charactersOf(engine, node, filler);
  charge(engine, missing, node);
  let padding = "";
  for (let i = 0; i < missing && parts.length > 0; i++) padding = sized(padding + parts[i % parts.length]!, node);
  return sized(padding + text, node);
}

export function fixed(value: number, decimals: number): string {
  return value.toFixed(clamp(decimals, 0, 15)).replace(/^-(?=[0.]*$)/, "");
}

/** Game time is whole microseconds, so anything finer is a rounding error and must not lose a second. */
export function clock(seconds: number): string {
  const whole = Math.floor(Math.abs(seconds) + 0.5 / MICROS);
  return `${seconds < 0 && whole > 0 ? "-" : ""}${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
