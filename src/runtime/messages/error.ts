/** A value that a message cannot carry, or bytes that are not a message. */
export class MessageError extends Error {
  override readonly name = "MessageError";
}
