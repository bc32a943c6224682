import { create } from "zustand";

export type DialogName = "gallery" | "recent" | "commands" | "find" | "shortcuts";

export const useDialog = create<{ dialog: DialogName | null }>(() => ({ dialog: null }));

export function showDialog(dialog: DialogName): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: null });
}
