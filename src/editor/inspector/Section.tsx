import type { ReactElement, ReactNode } from "react";
import { Help } from "../fields/Property.tsx";

export function Header({
  icon,
  title,
  help,
  children,
}: {
  icon: ReactNode;
  title: string;
  help: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div>
      <div className="hstack inspector-header">
        {icon}
        <h2 className="grow clip">{title}</h2>
        {children}
      </div>
      <p className="soft inspector-help">
        <Help text={help} />
      </p>
    </div>
  );
}

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="inspector-section" role="group" aria-label={title}>
      <div className="hstack">
        <h3 className="heading grow">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
}
