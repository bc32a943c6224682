/** A value that a message cannot carry, or bytes that are not a message. */
export class MessageError extends Error {
  override readonly name = "MessageError";

  constructor(
    message: string,
    /** The message's field that is at fault, if it is one field. */
    readonly field?: string,
    /** By how much the message is too long, if it is. */
    readonly excessBytes?: number,
  ) {
    super(message);
  }
}
