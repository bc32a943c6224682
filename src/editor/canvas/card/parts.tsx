import type { ReactElement } from "react";
import { dataNameOf } from "../../../runtime/values/data.ts";
import type { Card } from "../model/diagram.ts";

/** This many characters fit wherever a card shows text. */
const ALWAYS_FITS = 9;

/** One line that ends in an ellipsis if it must. Each clipped element slows a pan, so short text is not clipped. */
export function ClippedText({
  text = "",
  className = "",
}: {
  text: string | undefined;
  className?: string;
}): ReactElement {
  return <span className={text.length > ALWAYS_FITS ? `${className} clip` : className}>{text}</span>;
}

export interface CardProps {
  readonly card: Card;
  /** The name of its graph. */
  readonly graph: string;
  /** Tab goes through the ports and fields of a card only while it alone is selected. */
  readonly tabIndex: 0 | -1;
}

/** The class that sets `--type` to a value type's colour. A list has the colour of its members. */
export function typeClass(type: string | undefined): string {
  return type === undefined ? "" : `type-${dataNameOf(type) === undefined ? type.replace("[]", "") : "data"}`;
}
