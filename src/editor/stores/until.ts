import type { StoreApi } from "zustand";

/** Resolves at a moment when the store's state is ready, which may be now. */
export async function until<State>(store: StoreApi<State>, isReady: (state: State) => boolean): Promise<void> {
  while (!isReady(store.getState()))
    await new Promise<void>((resolve) => {
      const stop = store.subscribe(() => {
        stop();
        resolve();
      });
    });
}
