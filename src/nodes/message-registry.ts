/** The nodes that send, hook and receive UserMessages. */
export { fade } from "./effects/fade.ts";
export { hudText } from "./effects/hud-text.ts";
export { shake } from "./effects/shake.ts";
export { centerText, chat, hint, keyHint } from "./shared/define-text.ts";
export { rumble } from "./effects/rumble.ts";
export { menu } from "./effects/menu.ts";
export { sendMessage } from "./effects/send-message.ts";
export { onMessage } from "./sources/on-message.ts";
export { blockMessage, changeMessage, hookMessage } from "./sources/hook-message.ts";
