import type { ReactElement } from "react";

export function Preview(): ReactElement {
  return <section aria-label="Preview" />;
}
