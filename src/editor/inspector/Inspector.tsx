import type { ReactElement } from "react";
import { Empty } from "../ui/Empty.tsx";

export function Inspector(): ReactElement {
  return <Empty>Select a node.</Empty>;
}
