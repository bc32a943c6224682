/** Random graphs of effects and messages, and random things to do to them. */
import fc from "fast-check";
import { expr, file, graph } from "./support.ts";

const oneOf = (...values) => fc.constantFrom(...values);
const to = oneOf("everyone", "earshot", "who", "others");
const key = oneOf("", "shared", expr("`k${n % 2}`"));
const delay = oneOf(0, 0, 0.3, expr("x % 1"));
const position = oneOf([3, 4.1, 50], expr("vec3(x, x / 3, 40)"));
const text = oneOf("Hello", expr("words"));
const node = (type, fields) => fc.tuple(fc.constant(type), fc.record(fields, { requiredKeys: [] }));
const shared = { to, reliable: fc.boolean() };

export const effectNode = fc.oneof(
  node("sound", {
    ...shared,
    loop: oneOf(true, true, false),
    follow: fc.boolean(),
    volume: oneOf(0.1, 0.7, expr("x / 7")),
    sound: oneOf("hum", expr("words")),
    channel: oneOf("auto", "voice"),
    key,
    delay,
    position,
  }),
  node("light", {
    ...shared,
    lasting: oneOf(true),
    follow: fc.boolean(),
    radius: oneOf(9, expr("x")),
    key,
    delay,
    position,
  }),
  node("particles", { ...shared, count: oneOf(expr("n")), direction: oneOf(expr("vec3(x, 0, -x)")), delay }),
  node("fade", {
    ...shared,
    stay: oneOf(true, true, false),
    color: oneOf("#f00", "#0000ff80", expr("rgb(n % 256, 0, 0)")),
    seconds: oneOf(0.2, 2, expr("x")),
    direction: oneOf("in", "outIn"),
    purge: fc.boolean(),
    key,
  }),
  node("rumble", { ...shared, loop: oneOf(true), preset: oneOf(12, 14), strength: oneOf(0.2, 0.9, expr("x")) }),
  node("hudText", { ...shared, text, x: oneOf(0.1, expr("x")), effect: oneOf("fade", "typewriter") }),
  node("shake", { ...shared, amplitude: oneOf(expr("x")), radius: oneOf(0, 500) }),
  ...["chat", "centerText", "keyHint", "menu"].map((type) => node(type, { ...shared, text })),
  node("playEvent", {
    update: fc.boolean(),
    reliable: fc.boolean(),
    fparam1: oneOf(expr("x")),
    iparam1: oneOf(expr("n")),
    delay,
  }).map(([type, fields]) => [type, { ...fields, event: "shot" }]),
);

const stops = ([type, fields]) => ["sound", "fade", "rumble", "shake", "menu"].includes(type) || fields.lasting;

/** The events `in0`, `stop0`, `retune0` and so on reach each node's inputs, and `all` plays every node at once. */
export function effectsFile(nodes, rest = {}, side = "server") {
  const ports = nodes.flatMap((each, i) =>
    !each
      ? []
      : ["in", ...(stops(each) ? ["stop"] : []), ...(each[0] === "sound" ? ["retune"] : [])].map((port) => [port, i]),
  );
  const args = { n: "int", x: "float", words: "text" };
  const names = ["all", ...nodes.flatMap((_, i) => ["in", "stop", "retune"].map((port) => port + i))];
  const sources = Object.fromEntries(names.map((name) => [name, ["on", { event: name }]]));
  const effects = Object.fromEntries(nodes.flatMap((each, i) => (each ? [[`fx${i}`, each]] : [])));
  const wires = ports.flatMap(([port, i]) => [
    `${port}${i}.out fx${i}.${port}`,
    ...(port === "in" ? [`all.out fx${i}.in`] : []),
  ]);
  const events = names.map((name) => ({ name, args, side }));
  return file([graph({ ...sources, ...effects }, wires, side)], { events, ...rest });
}

export const NODES = 4;
export const effectNodes = fc.array(effectNode, { minLength: NODES, maxLength: NODES });

const emit = fc.record({
  emit: fc.oneof(
    oneOf("all"),
    fc.tuple(oneOf("in", "in", "stop", "retune"), fc.nat(NODES - 1)).map((parts) => parts.join("")),
  ),
  who: oneOf("A", "A", "cart", null),
  args: fc.record({
    n: oneOf(0, 1, 7, 2 ** 31),
    x: oneOf(0, 0.1, 1 / 3, 7, 1234.56789, 2 ** 24 + 1, 1e39, -2),
    words: oneOf("", "né 🎮", "\ud800", "a\0b", "ж".repeat(200), "x".repeat(17_000)),
  }),
});

export const steps = fc.array(
  fc.oneof({ arbitrary: emit, weight: 4 }, fc.record({ tick: oneOf(0.1, 0.25, 1) }), fc.constant({ renew: "cart" })),
  { minLength: 4, maxLength: 16 },
);

export function begin(runtime) {
  runtime.add("A", { tags: ["player"], values: { position: [0, 0, 36] } });
  runtime.add("cart", { values: { position: [200.3, 0, 20] } });
}

export function take(runtime, { emit, who, args, tick, renew }) {
  if (emit) runtime.emit(emit, args, { who });
  else if (tick) runtime.tick(tick);
  else {
    runtime.remove(renew);
    runtime.add(renew, { values: { position: [-50, 0.7, 20] } });
  }
}
