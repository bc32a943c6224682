import { own } from "../../values/types.ts";
import { MessageError } from "../format/error.ts";
import type { FieldData, MessageFields } from "../format/fields.ts";
import type { Profile } from "../format/profiles.ts";
import type { Shape } from "./kinds.ts";

export interface Field {
  readonly name: string;
  readonly shape: Shape;
  /** What travels when the field is not given. */
  readonly absent?: FieldData;
}

/** One value for each field. Undefined is a field that is not on the wire. */
export type Values = readonly (FieldData | undefined)[];

/** Does some work on a field, and blames the field for a value or bytes that are wrong. */
export function atField<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    throw new MessageError(`in "${name}", ${(thrown as Error).message}`, name);
  }
}

/** What one message can hold in one game. Its methods throw a MessageError that gives the reason. */
export abstract class MessageFormat {
  constructor(
    readonly name: string,
    readonly profile: Profile,
    protected readonly fields: readonly Field[],
  ) {}

  /** The fields as a client would get them. */
  abstract asReceived(fields: object): MessageFields;

  /** Whether the field can be given. */
  takes(field: string): boolean {
    return this.fields.some(({ name }) => name === field);
  }

  /** Checks the fields, and gives their values to `send`. */
  protected sending<Result>(fields: object, send: (values: Values) => Result): Result {
    return this.explain("cannot be sent", () => {
      if (typeof fields !== "object" || fields === null) throw new MessageError("its fields must be an object");
      const given = fields as Record<string, unknown>;
      const stray = Object.keys(given).find((name) => given[name] !== undefined && !this.takes(name));
      if (stray !== undefined) throw new MessageError(`it has no field "${stray}" in ${this.profile.title}`, stray);
      const values = this.fields.map(({ name, shape, absent }) =>
        atField(name, () => {
          const value = this.givenValue(given, name) ?? absent;
          return value === undefined ? undefined : shape(value);
        }),
      );
      return send(values);
    });
  }

  protected givenValue(given: Record<string, unknown>, name: string): unknown {
    return own(given, name);
  }

  protected checkSize(bytes: number): void {
    const { maxBytes, title } = this.profile;
    if (bytes > maxBytes)
      throw new MessageError(`it takes ${bytes} bytes, and ${title} allows ${maxBytes}`, undefined, bytes - maxBytes);
  }

  protected explain<Result>(verdict: string, work: () => Result): Result {
    try {
      return work();
    } catch (thrown) {
      const { message, field, excessBytes } = thrown as MessageError;
      throw new MessageError(`${this.name} ${verdict}: ${message}.`, field, excessBytes);
    }
  }
}
