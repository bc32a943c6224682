import { CircleCheck, CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Tone } from "../stores/notices.ts";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleX };

/** Each tone has its own shape as well as its own colour. */
export function ToneIcon({ tone }: { tone: Tone }): ReactElement {
  const Icon = ICONS[tone];
  return <Icon size={14} className={`tone-icon tone-${tone}`} role="img" aria-label={tone} />;
}
