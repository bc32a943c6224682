/** Stops a command with a message and no stack trace. */
export class Failure extends Error {
  readonly status: number = 1;
}

export class UsageError extends Failure {
  override readonly status = 2;
}
