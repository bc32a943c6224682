export function Palette() {
  return <section className="palette" aria-label="Palette" />;
}
