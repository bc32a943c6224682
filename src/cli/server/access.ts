/** Who the editor's server answers. */
import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

/** Checking the host stops another site's name being pointed at this machine. The port may be a forwarded one. */
function isLoopbackHost(host: string): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
}

export function isFromOwnPage({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return isLoopbackHost(host) && (origin === undefined || origin === `http://${host}`);
}

/** A program, or a page that this machine serves on any port. */
export function isFromThisMachine({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return (
    isLoopbackHost(host) && (origin === undefined || /^https?:\/\/(127\.0\.0\.1|localhost|\[::1])(:\d+)?$/.test(origin))
  );
}

export function isToken(given: string, token: string | undefined): boolean {
  const bytes = Buffer.from(given);
  return bytes.length === token?.length && timingSafeEqual(bytes, Buffer.from(token));
}
