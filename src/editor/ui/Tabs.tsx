import { Tabs as Radix } from "radix-ui";
import type { ComponentType, ReactElement, ReactNode } from "react";
import { ErrorBoundary } from "./ErrorBoundary.tsx";

export interface Tab {
  readonly id: string;
  readonly title: string;
  readonly Component: ComponentType;
  /** Drawn after the title, such as a count. */
  readonly Badge?: ComponentType;
}

interface TabsProps {
  readonly label: string;
  readonly tabs: readonly Tab[];
  /** Null shows the tabs alone. */
  readonly value: string | null;
  readonly onChange: (id: string) => void;
  /** Buttons at the end of the row of tabs. */
  readonly children?: ReactNode;
}

/** Only the chosen tab's component is mounted. */
export function Tabs({ label, tabs, value, onChange, children }: TabsProps): ReactElement {
  return (
    <Radix.Root
      className="tabs"
      value={value ?? ""}
      activationMode={value === null ? "manual" : "automatic"}
      onValueChange={onChange}
    >
      <div className="tab-bar">
        <Radix.List className="tab-list" aria-label={label}>
          {tabs.map(({ id, title, Badge }) => (
            <Radix.Trigger key={id} className="tab" value={id}>
              {title}
              {Badge && <Badge />}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {children}
      </div>
      {tabs.map(({ id, title, Component }) => (
        <Radix.Content key={id} className="tab-panel" value={id}>
          <ErrorBoundary name={title}>
            <Component />
          </ErrorBoundary>
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
