/** Runs in the page. It plays with the keys alone, and looks at the game only to choose them. */
const STEP_MILLISECONDS = 1000 / 40;
const CELL = 8;
/** Half the player's body, and a little more. */
const CLEARANCE = 7;

const host = () => window.game.scene.scenes[0].host;
const placeOf = (id) => host().runtime.get("position", id);
const exists = (id) => host().runtime.entities().includes(id);
const key = (type, code) => dispatchEvent(new KeyboardEvent(type, { code }));

async function ready() {
  window.game = (await import(document.querySelector("script[src*=game]").src)).game;
  while (!window.game.scene.scenes[0]?.host) await new Promise((resolve) => setTimeout(resolve, 20));
  wait(0.1);
}

function wait(seconds) {
  for (let left = seconds * 1000; left > 0; left -= STEP_MILLISECONDS) window.game.headlessStep(0, STEP_MILLISECONDS);
}

function stepHolding(codes) {
  for (const code of codes) key("keydown", code);
  window.game.headlessStep(0, STEP_MILLISECONDS);
  for (const code of codes) key("keyup", code);
}

function press(code) {
  stepHolding([code]);
  wait(0.2);
}

/** Draws, and gives the words on the screen. */
function read() {
  window.game.step(0, 0);
  return host().overlay.innerText;
}

/** Draws, and gives the red, green and blue at a point of the level. */
function colorAt(x, y) {
  const { game } = window;
  game.step(0, 0);
  const { worldView, zoom } = host().scene.cameras.main;
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(game.canvas, (worldView.x - x) * zoom, (worldView.y - y) * zoom);
  return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
}

/** The shortest way over free cells to within `near` of a point. */
function wayTo([goalX, goalY], near) {
  const solids = host().solids();
  const isFree = (x, y) =>
    !solids.some(
      (box) =>
        Math.abs(x - box.x - box.width / 2) < box.width / 2 + CLEARANCE &&
        Math.abs(y - box.y - box.height / 2) < box.height / 2 + CLEARANCE,
    );
  const start = placeOf("player").map((part) => Math.round(part / CELL) * CELL);
  const ways = new Map([[`${start[0]} ${start[1]}`, [start]]]);
  for (const way of ways.values()) {
    const [x, y] = way.at(-1);
    if (Math.hypot(x - goalX, y - goalY) <= near) return way.slice(1);
    for (const next of [
      [x + CELL, y],
      [x - CELL, y],
      [x, y + CELL],
      [x, y - CELL],
    ])
      if (!ways.has(next.join(" ")) && Math.min(...next) >= 0 && Math.max(...next) < 600 && isFree(...next))
        ways.set(next.join(" "), [...way, next]);
  }
  throw new Error("There is no way there.");
}

/** Walks up to an entity, until it is gone or the level changes. Thrown out by a guard, it waits and tries again. */
function goTo(id, near = 20) {
  const { runtime } = host();
  const { level } = runtime;
  let way = wayTo(placeOf(id), near);
  let tries = 1;
  for (let step = 0; way.length > 0 && runtime.level === level && exists(id); step++) {
    if (step > 5000)
      throw new Error(`The player did not reach ${id}, and is at ${placeOf("player")} after ${tries} tries.`);
    const [across, down] = [0, 1].map((axis) => way[0][axis] - placeOf("player")[axis]);
    const codes = [across > 1 && "KeyD", across < -1 && "KeyA", down > 1 && "ArrowDown", down < -1 && "ArrowUp"];
    if (Math.hypot(across, down) > 4 * CELL) {
      wait(tries++);
      way = wayTo(placeOf(id), near);
    } else if (codes.some(Boolean)) stepHolding(codes.filter(Boolean));
    else way.shift();
  }
  wait(0.1);
}

function use(id, near) {
  goTo(id, near);
  press("KeyE");
}

/** Stands and swings until an entity has gone. Gives the kinds of foe that came. */
function fightUntilGone(id) {
  const { runtime } = host();
  const foes = new Map();
  for (let swing = 0; exists(id); swing++) {
    if (swing > 1000) throw new Error("The fight did not end.");
    for (const foe of runtime.entities("foe")) foes.set(foe, runtime.get("breed", foe));
    press("Space");
  }
  return [...foes.values()];
}

Object.assign(window, {
  host,
  key,
  placeOf,
  exists,
  ready,
  wait,
  stepHolding,
  press,
  read,
  colorAt,
  goTo,
  use,
  fightUntilGone,
});
