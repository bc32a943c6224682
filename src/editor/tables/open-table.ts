import { create } from "zustand";
import { showDialog } from "../stores/layout.ts";

/** The index of the table whose grid is showing, or last was. */
export const useOpenTable = create<{ index: number }>(() => ({ index: 0 }));

export function openTable(index: number): void {
  useOpenTable.setState({ index });
  showDialog("table");
}
