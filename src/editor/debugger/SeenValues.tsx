import type { ReactElement } from "react";
import { briefText, type Seen } from "../../debug/trace/observed-values.ts";

export function SeenValues({ seen = [] }: { seen?: readonly Seen[] }): ReactElement {
  return (
    <>
      {seen.map(([label, value], i) => (
        <span key={i}>
          {" "}
          <code className="seen">
            {label} = <b>{briefText(value)}</b>
          </code>
        </span>
      ))}
    </>
  );
}
