import type { ActiveNode } from "./active-node.ts";
import { Conditionals, CONDITIONALS } from "./conditionals.ts";
import type { Engine } from "./engine.ts";
import { EventType, type Handler, type HearingBehaviour, NEXT_HANDLER, RaisedEvent } from "./events.ts";
import { ACTIVE, type Instance } from "./instance.ts";
import type { Service, ServiceType } from "./options.ts";
import { nodeUid, NONE } from "./program.ts";
import type { Restorer } from "./restore.ts";
import { EMPTY_SIGNAL, NO_VALUES, signalFor } from "./signal.ts";
import type { SavedInstance } from "./snapshot-format.ts";

/** More bits of a state's first number: it was active when the state around it was last left; it has ever been active. */
const WAS_ACTIVE = 2;
const VISITED = 4;
/** Its other numbers: the engine's count of state changes when it was last entered, and last left. */
const ENTERED_AT = 1;
const LEFT_AT = 2;
const NUMBERS = 3;

/** What lies directly inside a state, and beside it. */
interface Family {
  readonly members: ActiveNode[];
  readonly children: ActiveNode[];
  /** The states of its group, itself among them. */
  readonly group: ActiveNode[];
  /** Rows of the conditionals: its Starts, and the rest. */
  readonly starts: number[];
  readonly timed: number[];
}

/** How a state is to be entered. */
interface Entering {
  /** The states inside it that the signal is heading into, outermost first. */
  readonly path: readonly ActiveNode[];
  /** The innermost of those, or else this one, returns to the states that were last active in it. */
  readonly resumes: boolean;
}

interface PendingStart {
  readonly row: number;
  readonly instance: Instance;
  readonly enteredAt: number;
}

export const PLAINLY: Entering = { path: [], resumes: false };
const RESUMING: Entering = { path: [], resumes: true };
const STARTS = /* @__PURE__ */ new EventType(Infinity, { name: "", names: [], types: [] });

/** Enters and leaves states. Each method is called from a step of the state that it is given. */
export class States implements Service {
  /** By position. */
  private readonly families: (Family | undefined)[];
  private readonly conditionals: Conditionals;
  private readonly starts: PendingStart[] = [];
  /** As a game opens, the Starts of its initial states wait for those that are in no state. */
  private readonly openingStarts: PendingStart[] = [];

  constructor(private readonly engine: Engine) {
    const { nodes, tables } = engine;
    this.conditionals = engine.service(CONDITIONALS);
    this.families = nodes.map(() => undefined);
    const groups = new Map<string, ActiveNode[]>();
    for (const node of nodes) {
      if (node.type.role !== "state") continue;
      const key = `${tables.nodeScopes[node.index]} ${node.row.group ?? node.index}`;
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(node);
      node.stateIndex = node.template.blank.states.push(0, NONE, NONE) - NUMBERS;
      this.families[node.position] = { members: [], children: [], group, starts: [], timed: [] };
    }
    for (const node of nodes) {
      const parent = this.parentOf(node);
      const family = parent && this.families[parent.position];
      family?.members.push(node);
      if (node.type.role === "state") family?.children.push(node);
    }
    for (const [row, { state, turn }] of tables.conditionals.entries())
      if (state !== NONE) this.families[state]![turn === undefined ? "timed" : "starts"].push(row);
  }

  /** For a signal at `enter` or `resume`. */
  request(state: ActiveNode, resumes: boolean): void {
    if (state.open || this.isBarred(state)) return;
    const { engine } = this;
    const { instance, signal } = state;
    let outermost = state;
    let path = PLAINLY.path;
    for (let outer = this.parentOf(state); outer && !this.isActive(outer, instance); outer = this.parentOf(outer)) {
      path = [outermost, ...path];
      outermost = outer;
    }
    // The state round a whole behaviour or level has no id. A chain that outlasts its copy must not start that again.
    if (engine.tables.nodeIds[outermost.index] === "") return;
    const rival = this.activeBeside(outermost, instance);
    const moved = rival && this.enteredByEarlierHandler(rival, instance);
    if (moved) return engine.trace?.("stop", state.index, "moved", signal, moved.index);
    if (outermost.listening) rival?.pushStep("stop", signal, null, null, undefined);
    outermost.pushStep("enter", signal, null, null, { path, resumes } satisfies Entering);
  }

  /** As a game opens. */
  setUp(state: ActiveNode): void {
    if (state.fields.initial && !this.activeBeside(state, state.instance)) this.enter(state, PLAINLY);
  }

  start(): void {
    for (const start of this.openingStarts.splice(0)) this.queueStart(start);
    this.engine.drain();
  }

  enter(state: ActiveNode, entering: Entering): void {
    const { engine } = this;
    const { instance, signal, stateIndex } = state;
    if (!state.listening) return;
    if (!state.open) {
      const rival = this.activeBeside(state, instance);
      if (rival) {
        rival.pushStep("stop", signal, null, null, undefined);
        return state.next("enter", entering);
      }
      const { states } = instance;
      const { members, starts, timed } = this.families[state.position]!;
      const wasVisited = (states[stateIndex]! & VISITED) !== 0;
      const enteredAt = (states[stateIndex + ENTERED_AT] = engine.stateChanges++);
      states[stateIndex]! |= ACTIVE | VISITED;
      for (const row of timed) this.conditionals.make(row, instance).armAtOnce();
      for (const row of starts) {
        if (engine.isSettingUp) this.openingStarts.push({ row, instance, enteredAt });
        else this.queueStart({ row, instance, enteredAt });
      }
      for (const member of members) if (member.type.role !== "state") member.offerIfStarted("start");
      state.fire("entered");
      if (!wasVisited && entering.path.length === 0) entering = PLAINLY;
    } else if (entering.path.length === 0) return;
    this.enterChildren(state, entering);
  }

  /** An initial or remembered state gives way to one of its group that a chain has entered meanwhile. */
  enterByDefault(state: ActiveNode, entering: Entering): void {
    if (!this.activeBeside(state, state.instance)) this.enter(state, entering);
  }

  /** For a signal at `leave`. */
  requestLeave(state: ActiveNode): void {
    if (state.open && !this.isBarred(state)) this.leave(state);
  }

  leave(state: ActiveNode): void {
    if (!state.open) return;
    const { instance, stateIndex } = state;
    const { states } = instance;
    const { members, children, timed, starts } = this.families[state.position]!;
    states[stateIndex]! &= ~ACTIVE;
    states[stateIndex + LEFT_AT] = this.engine.stateChanges++;
    for (const { stateIndex: at } of children)
      states[at] = states[at]! & ACTIVE ? states[at]! | WAS_ACTIVE : states[at]! & ~WAS_ACTIVE;
    for (const row of timed) this.conditionals.drop(row, instance);
    for (const row of starts) this.conditionals.drop(row, instance);
    for (const member of members) member.stop();
    state.fire("left", undefined, signalFor(state.who));
  }

  loadInstance(instance: Instance, saved: SavedInstance, restorer: Restorer): void {
    const { tables } = this.engine;
    const states = instance.template.nodes.filter(({ stateIndex }) => stateIndex !== NONE);
    const byIndex = new Map(states.map((state) => [state.index, state]));
    const emptied = new Set<string | undefined>();
    const wereActive = new Map<ActiveNode, string | undefined>();
    for (const { path, open, group } of saved.nodes) {
      const state = byIndex.get(restorer.nodeIndices.get(path)!);
      const bits = Number(open);
      if (state) instance.states[state.stateIndex] = bits & ACTIVE ? (bits | VISITED) & ~ACTIVE : bits;
      if (bits & ACTIVE && state) wereActive.set(state, group);
      else if (bits & ACTIVE) emptied.add(group ?? (restorer.isFormat1 ? undefined : ""));
    }
    const activate = (state: ActiveNode): void => {
      const parent = this.parentOf(state);
      const group = wereActive.get(state);
      if (!wereActive.delete(state)) return;
      if (parent) activate(parent);
      const why = !this.engine.isOpen(state.row.state, instance)
        ? "it is muted, or the state around it is not active"
        : this.activeBeside(state, instance) && "another of its group is active";
      if (why) restorer.drop("the active state", nodeUid(tables, state.index), why);
      else instance.states[state.stateIndex]! |= ACTIVE;
      if (group !== undefined && (why || group !== state.row.group)) emptied.add(group);
    };
    for (const state of states) activate(state);
    // Format 1 does not say which group a state was in.
    for (const state of states)
      if (state.row.group && (emptied.has(state.row.group) || emptied.has(undefined))) restorer.reopen(state, instance);
  }

  private enterChildren(state: ActiveNode, { path, resumes }: Entering): void {
    const { instance, signal } = state;
    const next = path.length > 0 ? path[0] : undefined;
    const headedInto = next && this.families[next.position]!.group;
    const remembers = resumes && !next;
    for (const child of this.families[state.position]!.children) {
      if (child === next)
        child.pushStep("enter", signal, null, null, { path: path.slice(1), resumes } satisfies Entering);
      else if (headedInto?.includes(child)) continue;
      else if (remembers ? instance.states[child.stateIndex]! & WAS_ACTIVE : child.fields.initial)
        child.offer("enterByDefault", remembers ? RESUMING : PLAINLY);
    }
  }

  private parentOf({ row, position }: ActiveNode): ActiveNode | undefined {
    return row.state === position || row.state === NONE ? undefined : this.engine.nodes[row.state];
  }

  private isActive(state: ActiveNode, instance: Instance): boolean {
    return this.engine.isOpen(state.position, instance);
  }

  private activeBeside(state: ActiveNode, instance: Instance): ActiveNode | undefined {
    const { group } = this.families[state.position]!;
    for (let i = 0; i < group.length; i++) if (instance.states[group[i]!.stateIndex]! & ACTIVE) return group[i];
    return undefined;
  }

  /** Whether the count of state changes stood at this while an earlier handler of the present event ran. */
  private isInEarlierHandler(changes: number | undefined): boolean {
    const event = this.engine.handling;
    return event !== null && changes! >= event.changesAtStart && changes! < event.changesAtHandler;
  }

  /** The state itself, or an active one inside it. */
  private enteredByEarlierHandler(state: ActiveNode, instance: Instance): ActiveNode | undefined {
    if (!this.isActive(state, instance)) return undefined;
    if (this.isInEarlierHandler(instance.states[state.stateIndex + ENTERED_AT])) return state;
    for (const child of this.families[state.position]!.children) {
      const found = this.enteredByEarlierHandler(child, instance);
      if (found) return found;
    }
    return undefined;
  }

  private isBarred({ index, signal, instance }: ActiveNode): boolean {
    const { engine } = this;
    const position = engine.handling?.handlerState ?? NONE;
    const own = position === NONE ? undefined : engine.nodes[position];
    const isBarred =
      engine.stateLocks > 0 ||
      (own !== undefined && this.isInEarlierHandler(instance.states[own.stateIndex + LEFT_AT]));
    if (isBarred) engine.trace?.("stop", index, "left", signal, engine.stateLocks > 0 ? NONE : own!.index);
    return isBarred;
  }

  private queueStart(start: PendingStart): void {
    if (this.starts.push(start) === 1) this.engine.afterChain.push(this.fireStarts);
  }

  /** They are one event, heard by the Starts whose states have stayed active since they were entered. */
  private readonly fireStarts = (): void => {
    const { engine } = this;
    const { tables, program, nodes } = engine;
    const starts = this.starts
      .splice(0)
      .filter(({ row, instance, enteredAt }) => {
        const state = nodes[tables.conditionals[row]!.state]!;
        return this.isActive(state, instance) && instance.states[state.stateIndex + ENTERED_AT] === enteredAt;
      })
      .map(({ row, instance }) => ({ row: tables.conditionals[row]!, instance }))
      .sort(
        (a, b) => b.row.priority - a.row.priority || a.instance.serial - b.instance.serial || a.row.turn! - b.row.turn!,
      );
    if (starts.length === 0 || engine.dropped) return;
    const event = new RaisedEvent(STARTS, NO_VALUES, null, null);
    event.changesAtStart = engine.stateChanges;
    event.hearers = starts.map(({ instance }) => instance);
    event.handlers = starts.map(({ row: { node, priority, state, entry }, instance }): Handler => ({
      node,
      behaviour: instance === engine.root ? undefined : (instance.template as unknown as HearingBehaviour),
      priority,
      tag: "",
      state,
      condition: undefined,
      entry: program.entries[entry],
      layerShape: null,
    }));
    engine.push(NEXT_HANDLER, EMPTY_SIGNAL, event);
  };
}

export const STATES: ServiceType<States> = { name: "states", create: (engine) => new States(engine) };
