export function Canvas() {
  return <section className="canvas" aria-label="Canvas" />;
}
