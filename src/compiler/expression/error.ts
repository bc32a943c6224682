export type Range = [start: number, end: number];

/** A designer's mistake in a field. The compiler adds the graph, node and field. */
export class FieldError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly fix?: string,
    public range?: Range,
  ) {
    super(message);
  }
}

/** Gives up on a field because of a mistake that has been reported elsewhere. */
export const ALREADY_REPORTED = new FieldError("already-reported", "");
