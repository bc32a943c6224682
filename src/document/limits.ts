/** What a file may hold. Past one of these it gets a diagnostic. */
export const FILE_LIMITS = {
  characters: 64_000_000,
  nesting: 64,
  /** Counted with every use of a subgraph expanded. */
  nodes: 200_000,
  subgraphDepth: 64,
  /** Counted once for each node that reads the formula, directly or through others. */
  formulaReadings: 1_000_000,
  formulasPerReading: 50_000,
  expressionLength: 10_000,
  expressionDepth: 256,
} as const;

/** UTF-8 takes at most three bytes a character, so a larger file can be refused without being read. */
export const MOST_FILE_BYTES = FILE_LIMITS.characters * 3;

/** For a file that `from` leads to. A model's meshes and pictures can be most of it. */
export const MOST_NAMED_FILE_BYTES = 512_000_000;
