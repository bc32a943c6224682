let visits = 0;

document.addEventListener("focusin", () => visits++);

/** For `edit`: everything typed into one field, until the focus moves on, is one undo step. */
export function typingGesture(field: string): string {
  return `typing ${field} ${visits}`;
}
