const COLORS = new Map([
  ["A", "#4fb3ff"],
  ["B", "#ff9142"],
  ["C", "#6fdc8c"],
  ["D", "#f07ad8"],
]);

export function playerColor(id: string): string {
  return COLORS.get(id) ?? "#c9cedb";
}

/** A keeps "Player 1" whoever else leaves. When a test has players of other names, they are numbered in order. */
export function playerTitle(id: string, players: readonly string[]): string {
  const order = players.every((player) => COLORS.has(player)) ? [...COLORS.keys()] : players;
  return `Player ${order.indexOf(id) + 1}`;
}
