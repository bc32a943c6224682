import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

/** What a panel shows when it has nothing to list. */
export function Empty({ icon: Icon, children }: { icon?: LucideIcon; children: ReactNode }): ReactElement {
  return (
    <div className="empty">
      {Icon && <Icon size={22} strokeWidth={1.5} aria-hidden />}
      {children}
    </div>
  );
}
