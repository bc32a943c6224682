/** UTF-8 through the URI functions, which every engine has: some that run built graphs have no TextEncoder. */
import { MessageError } from "./error.ts";

export function encodeUtf8(text: string): Uint8Array<ArrayBuffer> {
  let binary: string;
  try {
    binary = unescape(encodeURIComponent(text));
  } catch {
    throw new MessageError("the text holds half of a surrogate pair");
  }
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return decodeURIComponent(escape(bytes.reduce((binary, byte) => binary + String.fromCharCode(byte), "")));
  } catch {
    throw new MessageError("the text is not valid UTF-8");
  }
}
