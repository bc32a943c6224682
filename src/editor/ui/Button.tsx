import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { Tooltip } from "./Tooltip.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  readonly icon?: LucideIcon;
  readonly variant?: "primary" | "quiet" | "danger";
}

export function Button({ icon: Icon, variant, className = "", children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${variant ?? ""} ${className}`} {...rest}>
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly keys?: string;
  readonly pressed?: boolean;
}

export function IconButton({ label, keys, pressed, className = "", ...rest }: IconButtonProps): ReactElement {
  return (
    <Tooltip text={label} keys={keys}>
      <Button variant="quiet" className={`icon ${className}`} aria-label={label} aria-pressed={pressed} {...rest} />
    </Tooltip>
  );
}
