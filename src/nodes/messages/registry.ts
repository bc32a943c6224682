/** The nodes that send, hook and receive UserMessages. */
export { fade } from "./fade.ts";
export { hudText } from "./hud-text.ts";
export { shake } from "./shake.ts";
export { centerText, chat, hint, keyHint } from "./texts.ts";
export { rumble } from "./rumble.ts";
export { menu } from "./menu.ts";
export { sendMessage } from "./send-message.ts";
export { onMessage } from "./on-message.ts";
export { blockMessage, changeMessage, hookMessage } from "./hooks.ts";
