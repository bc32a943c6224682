/** The flags of a playback call, with Half-Life's values. They combine with `|`. */
export const EVENT_FLAGS = {
  /** Skips the invoker's own client, if it predicts. */
  NOTHOST: 1,
  RELIABLE: 2,
  /** Skips the earshot test. */
  GLOBAL: 4,
  /** Replaces an unsent, unreliable event with the same index and invoker. */
  UPDATE: 8,
  /** Only the invoker's own client. */
  HOSTONLY: 16,
  /** The call does nothing on a client. */
  SERVER: 32,
  /** The call does nothing on the server. */
  CLIENT: 64,
} as const;
