/** What a structural node uses to write the code for one of its inputs. Every string here is JavaScript. */
export interface Emitter {
  /** An expression for the field's value. */
  field(name: string): string;
  /** An expression for the value of a row's computed field. */
  row(id: string): string;
  /** Statements that leave by an output, with expressions for the values that it adds. They do not return. */
  go(output: string, values?: ReadonlyMap<string, string>): string;
  /** Statements that cross into or out of a subgraph, taking the rows' values along. They do not return. */
  cross(): string;
  /** A statement that writes a variable; `of` is the entity, for a per-entity one. */
  write(variable: string, value: string, of: string): string;
}
