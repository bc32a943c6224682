/** Past one of these a call faults, or a packet is refused with a warning. */
export const PLAYBACK_LIMITS = {
  events: 1023,
  /** Effects that are on at once. */
  lasting: 4096,
  /** Events waiting out their delay on one client. */
  queued: 65_536,
  /** Packets that a client keeps while it waits for the event table or a script. */
  held: 4096,
  /** Calls at the start of the game that are kept for the players who join at time 0. */
  opening: 4096,
  /** Calls are bundled up to this many bytes, which fits one datagram. A larger call goes alone. */
  packetBytes: 1200,
  bytesFromClient: 8192,
  /** Entities that a client with no view of the world remembers from the events that named them. */
  strangers: 1024,
} as const;
