import type { ReactElement } from "react";

/** This many characters fit wherever a card shows text. */
const ALWAYS_FITS = 9;

/** One line that ends in an ellipsis if it must. Every clipped box adds to the cost of a frame, so short text is not one. */
export function Words({ text = "", className = "" }: { text: string | undefined; className?: string }): ReactElement {
  return <span className={text.length > ALWAYS_FITS ? `${className} clip` : className}>{text}</span>;
}
