/** A prop's settings that name other props. */
import { create } from "zustand";
import { Declarations } from "../../../document/declarations.ts";
import type { CuewireDocument, SceneDocument } from "../../../document/schema.ts";
import { type HostValue, holdsEntities, isList, own } from "../../../runtime/values/types.ts";
import { setOrDelete } from "../../fields/Property.tsx";
import { useMapSelection } from "../../stores/inspected.ts";
import { editedScene, editScene } from "./edited-scene.ts";

/** From one prop to another, by their indices. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly name: string;
}

interface Linking {
  readonly prop: number;
  readonly name: string;
  readonly isList: boolean;
}

/** The setting that the next click on a prop fills in. */
export const useLinking = create<{ link: Linking | null }>(() => ({ link: null }));

export function stopLinking(): void {
  useLinking.setState({ link: null });
}

useMapSelection.subscribe(stopLinking);

export function toggleLinking(link: Linking): void {
  useLinking.setState(({ link: old }) => ({ link: old?.name === link.name ? null : link }));
}

export function setPropValue(prop: number, name: string, value: HostValue | undefined, gesture?: string): void {
  editScene(`Set ${name}`, (scene) => setOrDelete((scene.props![prop]!.values ??= {}), name, value), gesture);
}

/** A list gains the prop, or loses it if it has it, and goes on being picked for. */
export function linkTo(id: string): void {
  const { prop, name, isList: takesSeveral } = useLinking.getState().link!;
  const old = own(editedScene().props?.[prop]?.values, name);
  const members = isList(old) ? old : [];
  if (takesSeveral)
    return setPropValue(prop, name, members.includes(id) ? members.filter((each) => each !== id) : [...members, id]);
  setPropValue(prop, name, id);
  stopLinking();
}

export function linksIn(document: CuewireDocument, { props = [] }: SceneDocument): Link[] {
  const { variables } = new Declarations(document, "server");
  const indices = new Map<unknown, number>(props.map(({ id }, index) => [id, index]));
  return props.flatMap(({ values = {} }, from) =>
    Object.entries(values).flatMap(([name, value]) => {
      const type = variables.get(name)?.type;
      const ids: readonly HostValue[] = type && holdsEntities(type) ? (isList(value) ? value : [value]) : [];
      return ids.flatMap((id) =>
        indices.has(id) && indices.get(id) !== from ? { from, to: indices.get(id)!, name } : [],
      );
    }),
  );
}
