import { own } from "../../values/types.ts";
import { MessageError } from "../format/error.ts";
import { type MessageFields, packColor, type Rgba } from "../format/fields.ts";
import { type Game, type Profile, PROFILES } from "../format/profiles.ts";
import { rgba } from "./bit-kinds.ts";
import { bitStream, type Encoding, protobuf } from "./forms.ts";
import { LAYOUTS, MESSAGE_NAMES, type Row } from "./layouts.ts";
import { atField, MessageFormat } from "./message-format.ts";

/** Dota 2's packed colours, and the names under which they can be given as `[r, g, b, a]` instead. */
const UNPACKED = { colorPacked: "color", color1Packed: "color1", color2Packed: "color2" };

/** Encodes and decodes one message for one game. */
export class Codec extends MessageFormat {
  constructor(
    name: string,
    profile: Profile,
    private readonly encoding: Encoding,
  ) {
    super(name, profile, encoding.fields);
  }

  override takes(field: string): boolean {
    return this.fields.some(({ name }) => name === field || this.unpackedName(name) === field);
  }

  encode(fields: object): Uint8Array {
    return this.sending(fields, (values) => {
      const bytes = this.encoding.write(values);
      this.checkSize(bytes.length);
      return bytes;
    });
  }

  decode(bytes: Uint8Array): MessageFields {
    return this.explain("is malformed", () => {
      if (!ArrayBuffer.isView(bytes)) throw new MessageError("its bytes must be a Uint8Array");
      this.checkSize(bytes.length);
      const values = this.encoding.read(bytes);
      return Object.fromEntries(
        this.fields.flatMap(({ name, shape }, i) =>
          values[i] === undefined ? [] : [[name, atField(name, () => shape(values[i]))]],
        ),
      );
    });
  }

  asReceived(fields: object): MessageFields {
    return this.decode(this.encode(fields));
  }

  protected override givenValue(given: Record<string, unknown>, name: string): unknown {
    return own(given, name) ?? this.packedColor(given, name);
  }

  private unpackedName(name: string): string | undefined {
    return own(LAYOUTS, this.name) && own(UNPACKED, name);
  }

  private packedColor(given: Record<string, unknown>, name: string): number | undefined {
    const plain = this.unpackedName(name);
    const color = plain && own(given, plain);
    return color === undefined ? undefined : packColor(rgba.shape(color) as unknown as Rgba);
  }
}

export function profileOf(game: string): Profile {
  const profile = own<Profile>(PROFILES, game);
  if (!profile) throw new MessageError(`There is no game "${game}". Use one of: ${Object.keys(PROFILES).join(", ")}.`);
  return profile;
}

function column<Cell>(rows: readonly Row[], cellOf: (row: Row) => Cell | null): [string, Cell][] {
  return rows.flatMap((row) => {
    const cell = cellOf(row);
    return cell ? [[row[0], cell] as [string, Cell]] : [];
  });
}

const codecs = new Map<string, Codec>();

/** The codec of a standard message. Throws if the game does not have it. */
export function standardCodec(game: Game, name: string): Codec {
  const known = codecs.get(`${game} ${name}`);
  if (known) return known;
  const profile = profileOf(game);
  const rows = own<readonly Row[]>(LAYOUTS, name);
  if (!rows) throw new MessageError(`There is no message "${name}". Use one of: ${MESSAGE_NAMES.join(", ")}.`);
  const encoding =
    profile.form === "bits"
      ? bitStream(column(rows, (row) => row[1]))
      : protobuf(column(rows, (row) => row[profile.form === "csgo" ? 2 : 3]));
  if (encoding.fields.length === 0) throw new MessageError(`${profile.title} has no ${name} message.`);
  const codec = new Codec(name, profile, encoding);
  codecs.set(`${game} ${name}`, codec);
  return codec;
}
