/** One paragraph, or none for a table with no rows. */
export function table(head: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? [] : [[head, head.map(() => "---"), ...rows].map(line).join("\n")];
}
