import { x } from "./graphs.ts";
import { seededInts } from "./seeded.ts";

const PLAYERS = ["A", "B", "C"];
const EVENTS = ["e0", "e1", "e2"];

/**
 * A graph of mixed nodes and a scenario for it, from a seed. Times are multiples of 0.25 s, so that ties are common.
 * With `asBehaviour`, the graph runs once for each player.
 * With `framed`, it may also use what depends on the frame rate: periods of 0, and conditions that read moving things.
 */
export function randomGraph(seed, { size = 24, framed = false, asBehaviour = false, until = 12 } = {}) {
  const below = seededInts(`graph ${seed}`);
  const oneOf = (...choices) => choices[below(choices.length)];
  const time = () => (framed && below(6) === 0 ? 0 : (1 + below(8)) / 4);
  const nodes = [];
  const wires = [];
  const outputs = [];
  const readouts = [];

  const number = () =>
    oneOf(
      "a",
      "b",
      "c",
      "players().length",
      "(exists(who) ? who.hp : 1)",
      oneOf(
        "wave.count",
        "Mood.indexOf(mood)",
        'bag.count(w => w.mood == "wary" || w.id == "ogre")',
        "waves.sortBy(w => wrap(w.count - a, 3)).findIndex(w => w == wave)",
        '(exists(who) && who.temper != "calm" ? waves.maxBy(w => w.count % (b + 1)).count : 0)',
        'bag.reversed().slice(0, c).map(w => fixed(w.count, a)).join("é").split("").length',
      ),
      ...readouts.slice(-2),
      ...(asBehaviour ? ["hp", "grudge"] : []),
      ...(framed ? ["floor(now)", "who.hp", "luck()"] : []),
      ...(framed
        ? [
            "players().filter(p => distance(p, vec3(9, 0, 0)) < 5).length",
            "(exists(who) ? floor(who.position.x) : 0)",
            oneOf('within("player", vec3(9, 0, 0), 5).length', 'players().indexOf(nearest("player", vec3(7, 0, 0)))'),
          ]
        : []),
    );
  const condition = () =>
    x(
      oneOf(
        `${number()} % 3 == ${below(3)}`,
        `${number()} > ${number()}`,
        `${number()} > 2 && hasTag(who, "it")`,
        `6 / (${number()} - 2) > 1`,
      ),
    );
  const keyed = () => ({ ...(below(2) && { per: x(oneOf("who", "who", "a % 2", oneOf("mood", "bag"))) }) });
  const waiting = () => ({ again: oneOf("stack", "restart", "ignore", "queue"), priority: below(2), ...keyed() });
  const rows = (make) => ["r0", "r1"].map((id) => ({ id, ...make() }));
  const waits = (...more) => ({
    inputs: ["in", "in", "in", "cancel"],
    outputs: [...more, "cancelled"],
    readout: "running",
  });
  const timed = (skips, ...more) => ({
    ...waits(...more),
    inputs: ["in", "in", "in", "in", "in", "cancel", "pause", "resume", ...(skips ? ["skip"] : [])],
  });

  const sources = [
    () => ({ type: "start" }),
    () => ({ type: "after", fields: { seconds: time(), priority: below(2) } }),
    () => ({ type: "every", fields: { seconds: time() } }),
    () => ({ type: "when", fields: { if: condition(), every: time(), repeat: below(4) > 0, priority: below(2) } }),
    () => ({ type: "when", fields: { if: condition(), every: time() } }),
    () => ({
      type: "on",
      fields: { event: oneOf(...EVENTS, "entityAdded", "entityRemoved"), ...(asBehaviour && { all: below(3) === 0 }) },
    }),
    () => ({
      type: "watch",
      fields: { if: condition(), each: oneOf("", "player", "it"), quiet: below(2) > 0 },
      outputs: ["rose", "fell"],
    }),
    () => ({
      type: "zone",
      fields: { zone: oneOf("pad", "ball", asBehaviour ? undefined : "notch"), for: oneOf("player", "player", "it") },
      outputs: ["enter", "exit"],
      readout: "count",
    }),
  ];
  const others = [
    () => ({
      type: "set",
      fields: { variable: oneOf("a", "b", "c"), value: x(`(${number()} + randomInt(1, 3)) % 7`) },
    }),
    () => ({
      type: "set",
      fields: { variable: oneOf("a", "b", "c", asBehaviour ? "grudge" : "hp"), value: x(`(${number()} + 1) % 5`) },
    }),
    () => {
      const [variable, value] = oneOf(
        ["mood", `Mood[wrap(${number()}, 3)]`],
        ["temper", `${number()} > 2 ? "wary" : wave.mood`],
        ["wave", "weighted(waves, w => w.count)"],
        ["bag", "(bag + [wave]).slice(-3)"],
      );
      return { type: "set", fields: { variable, value: x(value) } };
    },
    () => ({ type: "let", fields: { name: "kept", value: x(number()) } }),
    () => ({ type: "branch", fields: { if: condition() }, outputs: ["true", "false"] }),
    () => ({ type: "switch", rows: rows(() => ({ if: condition() })), outputs: ["r0", "r1", "else"] }),
    () => ({
      type: "gate",
      fields: { limit: below(4), cooldown: time(), ...keyed() },
      inputs: ["in", "in", "in", "open", "close", "reset"],
      outputs: ["out", "last", "refused"],
      readout: oneOf("ready", "count"),
    }),
    () => ({
      type: "pick",
      fields: { order: oneOf("turn", "random", "shuffle"), ...keyed() },
      rows: rows(() => ({})),
      outputs: ["r0", "r1"],
    }),
    () => ({ type: "join", fields: keyed(), rows: rows(() => ({})), inputs: ["r0", "r1"] }),
    () => ({ type: "forEach", fields: { list: x("players()") }, outputs: ["each", "done"] }),
    () => ({ type: "delay", fields: { seconds: time(), ...waiting() }, ...timed(true, "out") }),
    () => ({
      type: "timer",
      fields: { every: time(), first: oneOf(0, time()), count: 1 + below(3), ...waiting() },
      ...timed(false, "out", "done"),
    }),
    () => ({
      type: "timeline",
      fields: waiting(),
      rows: rows(() => ({ at: oneOf(0, time()) })),
      ...timed(true, "r0", "r1", "done"),
    }),
    () => ({
      type: "waitUntil",
      fields: {
        if: condition(),
        heldFor: oneOf(0, time()),
        timeout: time(),
        checkEvery: oneOf(0, time()),
        ...waiting(),
      },
      ...waits("out", "timeout"),
    }),
    () => ({
      type: "waitFor",
      fields: { event: oneOf(...EVENTS), timeout: time(), ...waiting() },
      ...waits("out", "timeout"),
    }),
    () => ({
      type: "meter",
      fields: { max: 6, rate: x(`${number()} - 2`), amount: below(4), ...keyed() },
      rows: rows(() => ({ at: 1 + below(5), when: oneOf("rising", "falling") })),
      inputs: ["add", "set", "reset"],
      outputs: ["r0", "r1", "full", "empty"],
      readout: framed && "value",
      ends: true,
    }),
    () => ({ type: "send", fields: { event: oneOf(...EVENTS), delay: 1 + time() }, ends: true }),
    () => ({ type: "tag", fields: { tag: "it", present: below(2) > 0 } }),
    () => ({
      type: "state",
      fields: { initial: below(2) > 0 },
      inputs: ["enter", "enter", "resume", "leave"],
      outputs: ["entered", "left"],
      readout: "active",
    }),
    () => ({
      type: "do",
      fields: { action: "act", timeout: time(), ...waiting() },
      ...waits("good", "bad", "failed", "timeout"),
    }),
    ...(framed ? [() => ({ type: "move", fields: { to: [below(20), 0, 0], seconds: time() }, ...waits("out") })] : []),
  ];

  for (let i = 0; i < size; i++) {
    const isSource = i === 0 || below(3) === 0;
    const {
      inputs = ["in"],
      outputs: ports = ["out"],
      readout,
      ends,
      ...node
    } = oneOf(...(isSource ? sources : others))();
    const id = `n${i}`;
    // A value that a wait must carry.
    const carries = !isSource && node.type === "delay" && below(2) > 0;
    const states = nodes.filter(({ type }) => type === "state");
    nodes.push({ id, ...node, ...(states.length > 0 && below(3) === 0 && { state: oneOf(...states).id }) });
    for (let wire = isSource ? 0 : 1 + below(2); wire > 0; wire--)
      wires.push([oneOf(...outputs), carries ? `${id}_let.in` : `${id}.${oneOf(...inputs)}`]);
    if (carries) {
      const [value, shown] = oneOf([number(), "held"], ["wave", "held.count"], ["[mood]", 'held.includes("wary")']);
      nodes.push({ id: `${id}_let`, type: "let", fields: { name: "held", value: x(value) } });
      nodes.push({ id: `${id}_tell`, type: "log", fields: { text: x(`\`${id} held \${${shown}}\``) } });
      wires.push([`${id}_let.out`, `${id}.in`], [`${id}.out`, `${id}_tell.in`]);
    }
    if (readout) readouts.push(`${id}.${readout}`);
    for (const port of ports) {
      // What a meter fires changes nothing else, for a rate that feeds back on itself can swing once a tick.
      if (!ends) outputs.push(`${id}.${port}`);
      nodes.push({
        id: `${id}_${port}`,
        type: "log",
        fields: { text: x(`\`${id}.${port} \${who} ${asBehaviour ? "${self} " : ""}\${a}\${b}\${c}\``) },
      });
      wires.push([`${id}.${port}`, `${id}_${port}.in`]);
    }
  }

  const inputs = [];
  const present = new Set();
  for (let at = 0; at < until; at += below(4) / 4) {
    const of = oneOf(...PLAYERS);
    if (!present.has(of))
      inputs.push({ at, add: of, tags: ["player", "actor"], values: { position: [0, 0, 0] }, size: [below(9), 2, 2] });
    else {
      const writes = [
        { set: { [oneOf("a", "b", "c")]: below(6) } },
        { set: { hp: below(6) }, of },
        { set: { mood: oneOf("calm", "wary", "angry"), wave: oneOf("bats", "ogre", "rats") } },
        oneOf({ finish: "act", exit: oneOf("good", "bad") }, { fail: "act", of, reason: "no" }),
        { set: { position: [below(20), 0, 0] }, of },
        ...(framed ? [{ move: [below(20), 0], of }, { answer: { luck: below(4) } }] : []),
      ];
      inputs.push({
        at,
        ...(below(12) === 0 ? { remove: of } : oneOf({ emit: oneOf(...EVENTS), who: of }, oneOf(...writes))),
      });
    }
    present[inputs.at(-1).remove ? "delete" : "add"](of);
  }

  return {
    cuewire: 2,
    enums: [{ name: "Mood", values: ["calm", "wary", "angry"] }],
    tables: [
      {
        name: "waves",
        columns: { mood: "Mood", count: "int" },
        rows: [
          { id: "bats", mood: "wary", count: 3 },
          { id: "ogre", mood: "angry", count: 1 },
          { id: "rats", mood: "calm", count: 4 },
        ],
      },
    ],
    variables: [
      ...["a", "b", "c"].map((name) => ({ name, type: "int" })),
      { name: "hp", type: "int", per: "entity", value: 3 },
      { name: "mood", type: "Mood", value: "wary" },
      { name: "temper", type: "Mood", per: "entity" },
      { name: "wave", type: "waves" },
      { name: "bag", type: "waves[]", value: ["rats"] },
    ],
    events: EVENTS.map((name) => ({ name })),
    actions: [{ name: "act", waits: true, exits: ["good", "bad"] }],
    queries: [{ name: "luck", returns: "int" }],
    scene: {
      zones: [
        { name: "pad", min: [5, -1, -1], max: [12, 1, 1] },
        { name: "ball", center: [14, 1, 0], radius: 3 },
        {
          name: "notch",
          points: [
            [2, -1],
            [4, -1],
            [4, 1],
            [8, 1],
            [8, -1],
            [10, -1],
            [10, 3],
            [2, 3],
          ],
        },
      ],
      props: [{ id: "crate", tags: ["it"], values: { position: [6, 0, 0], hp: 2, temper: "angry" } }],
    },
    graphs: [
      {
        name: "main",
        ...(asBehaviour && { for: "actor", variables: [{ name: "grudge", type: "int" }] }),
        nodes,
        wires,
      },
    ],
    scenarios: [{ name: "random", until, seed, inputs }],
  };
}
