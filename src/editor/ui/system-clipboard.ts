/** The clipboard, for commands. A page served over plain http has no `navigator.clipboard`: it can write, but not read. */

/** What this page put on the clipboard, for as long as nothing else can have replaced it. */
let written: string | undefined;

/** Makes `text` what a copy or cut event copies. */
export function answerCopy(event: ClipboardEvent, text: string): void {
  event.preventDefault();
  event.clipboardData?.setData("text/plain", text);
  written = text;
  const listening = new AbortController();
  const forget = ({ type, target }: Event): void => {
    if (type === "blur" && target !== window) return;
    written = undefined;
    listening.abort();
  };
  for (const type of ["copy", "cut", "blur"])
    addEventListener(type, forget, { capture: true, signal: listening.signal });
}

export async function writeClipboard(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const answer = (event: ClipboardEvent): void => {
    event.stopImmediatePropagation();
    answerCopy(event, text);
  };
  addEventListener("copy", answer, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", answer, true);
  if (!isCopied) throw new Error("The page is not served over https.");
}

export async function readClipboard(): Promise<string> {
  if (isSecureContext) return navigator.clipboard.readText();
  if (written === undefined) throw new Error("Over plain http, this command has only what was just copied here.");
  return written;
}
