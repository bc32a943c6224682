/** Small settings, in localStorage. With storage full or blocked, a choice lasts until the page is closed. */
export const preferences: Pick<Storage, "getItem" | "setItem" | "removeItem"> = {
  getItem: (key) => attempt(() => localStorage.getItem(key)),
  setItem: (key, value) => attempt(() => localStorage.setItem(key, value)),
  removeItem: (key) => attempt(() => localStorage.removeItem(key)),
};

function attempt<Result>(access: () => Result): Result | null {
  try {
    return access();
  } catch {
    return null;
  }
}
