import { z } from "zod";
import { VALUE_TYPES } from "../values/types.ts";
import { GAMES } from "./format/profiles.ts";

const declaredMessage = z.looseObject({
  name: z.string(),
  /** Its fields, in the order that they travel. */
  args: z.record(z.string(), z.enum(VALUE_TYPES)).optional(),
  /** The bit primitive of an argument, such as `byte` or `ubits(5)`. With this, it is a BitStream in any profile. */
  bits: z.record(z.string(), z.string()).optional(),
  help: z.string().optional(),
});

/** The keys that UserMessages add to a file. */
export const messageKeys = {
  /** The game whose layouts and limits the file's messages follow. */
  messageProfile: z.enum(GAMES).optional(),
  messages: z.array(declaredMessage).optional(),
};
