import { create } from "zustand";

export type Tone = "info" | "success" | "warning" | "error";

export interface NoticeOptions {
  readonly tone?: Tone;
  /** Choosing one also dismisses the notice, unless it `stays`. */
  readonly actions?: readonly { readonly label: string; readonly stays?: boolean; readonly run: () => void }[];
  /** A notice replaces the one with the same id. By default, its text. */
  readonly id?: string;
  /** It stays until it is dismissed. */
  readonly lasting?: boolean;
}

export interface Notice extends NoticeOptions {
  readonly id: string;
  readonly text: string;
}

const SHOWN_MS = 6000;

export const useNotices = create<readonly Notice[]>(() => []);

export function notify(text: string, options: NoticeOptions = {}): void {
  const notice = { id: text, ...options, text };
  useNotices.setState((notices) => [...notices.filter(({ id }) => id !== notice.id), notice], true);
  if (!notice.lasting) setTimeout(() => useNotices.getState().includes(notice) && dismiss(notice.id), SHOWN_MS);
}

export function dismiss(id: string): void {
  const notices = useNotices.getState();
  if (notices.some((notice) => notice.id === id))
    useNotices.setState(
      notices.filter((notice) => notice.id !== id),
      true,
    );
}
