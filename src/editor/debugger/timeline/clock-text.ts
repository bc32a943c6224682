/** "4.25" up to a minute, and "2:04.25" from then on. */
export function clockText(micros: number): string {
  const hundredths = Math.round(micros / 10_000);
  const minutes = Math.floor(hundredths / 6000);
  const seconds = ((hundredths % 6000) / 100).toFixed(2);
  return minutes > 0 ? `${minutes}:${seconds.padStart(5, "0")}` : seconds;
}
