/** What a running graph may use. Past one of these the call throws, or the graph faults. */
export const RUN_LIMITS = {
  stepsPerItem: 1_000_000,
  stepsPerTick: 50_000_000,
  secondsPerTick: 86_400,
  /** About 31 years, which keeps microseconds exact in a double. */
  secondsPerWait: 1e9,
  pendingWaits: 1_000_000,
  /** Of all behaviours together. */
  copies: 500_000,
  entities: 1_000_000,
  immediateDepth: 64,
  textLength: 1_000_000,
  listLength: 1_000_000,
  listVisitsPerItem: 50_000_000,
} as const;
