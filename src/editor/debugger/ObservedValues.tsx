import type { ReactElement } from "react";
import { briefText, type ObservedValue } from "../../debug/trace/observed-values.ts";

export function ObservedValues({ seen = [] }: { seen?: readonly ObservedValue[] }): ReactElement {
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
