import { Tabs as Radix } from "radix-ui";
import type { ComponentType, ReactElement } from "react";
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
  readonly value: string;
  readonly onChange: (id: string) => void;
}

/** Only the chosen tab's component is mounted. */
export function Tabs({ label, tabs, value, onChange }: TabsProps): ReactElement {
  const shown = tabs.some(({ id }) => id === value) ? value : tabs[0]?.id;
  return (
    <Radix.Root className="tabs" value={shown} onValueChange={onChange}>
      <Radix.List className="tab-list" aria-label={label}>
        {tabs.map(({ id, title, Badge }) => (
          <Radix.Trigger key={id} className="tab" value={id}>
            {title}
            {Badge && <Badge />}
          </Radix.Trigger>
        ))}
      </Radix.List>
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
