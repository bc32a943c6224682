import type { Card } from "../model/model.ts";

export interface CardProps {
  readonly card: Card;
  /** The name of its graph. */
  readonly graph: string;
  /** Tab goes through the ports and fields of a card only while it alone is selected. */
  readonly tabIndex: 0 | -1;
}
