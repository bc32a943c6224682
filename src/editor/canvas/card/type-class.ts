/** The class that sets `--type` to a value type's colour. A list has the colour of its members. */
export function typeClass(type: string | undefined): string {
  return type === undefined ? "" : `type-${type.replace("[]", "")}`;
}
