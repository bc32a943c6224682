import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import type { z } from "zod";
import { readJson } from "../../document/json.ts";
import { shapeError } from "../../document/parse.ts";

export type Answer = [status: number, body?: string | Uint8Array, headers?: Record<string, string>];

/** By method and path, such as `GET /api/file`. */
export type Routes = Partial<Record<string, (request: IncomingMessage) => Answer | Promise<Answer>>>;

export async function bodyOf<Body>(request: IncomingMessage, schema: z.ZodType<Body>): Promise<Body> {
  const body = readJson(await text(request));
  const { error } = schema.safeParse(body);
  if (error) throw shapeError(body, error);
  return body as Body;
}

export function json(value: unknown, headers?: Record<string, string>): Answer {
  return [200, JSON.stringify(value), { "Content-Type": "application/json", ...headers }];
}
