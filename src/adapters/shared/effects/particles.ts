import type { PlayedEffect } from "../../../runtime/effects/records.ts";
import { brightened, mixed, readColor, rgb, type Rgb, WHITE } from "../paint/color.ts";
import type { Paint } from "../paint/paint.ts";
import type { Random } from "../paint/random.ts";
import type { Vector } from "../paint/vector.ts";
import { anyDirection, GRAVITY, type Look } from "./look.ts";

/** The most that one effect has in the air at once. */
const MOST_PARTICLES = 256;

interface Particle {
  readonly paint: Paint;
  readonly random: Random;
  readonly index: number;
  readonly origin: Vector;
  /** The effect's direction, as long as it was given. */
  readonly direction: Vector;
  readonly age: number;
  /** From 0 to 1 over its life. */
  readonly progress: number;
  readonly scale: number;
  readonly color: Rgb;
  readonly opacity: number;
}

interface Style {
  /** The longest that a particle lives. */
  readonly life: number;
  readonly color: string;
  draw(particle: Particle): void;
}

const SOOT = rgb("#35312f");
const EMBER = rgb("#8a1c05");

function heading({ random, direction }: Particle, spread: number): Vector {
  return anyDirection(random).multiplyScalar(spread).add(direction.clone().normalize()).normalize();
}

/** Where something that was thrown is after that many seconds. */
function thrown({ origin, scale }: Particle, velocity: Vector, seconds: number, weight: number): Vector {
  const position = origin.clone().addScaledVector(velocity, seconds * scale);
  position.z -= (weight * scale * GRAVITY * seconds ** 2) / 2;
  return position;
}

/** How far something has gone at one unit a second, when the air soon stops it. */
const slowed = (seconds: number, drag: number): number => (1 - Math.exp(-drag * seconds)) / drag;

function drawSpark(particle: Particle, speed: number): void {
  const { paint, random, age, progress, scale, color, opacity } = particle;
  const velocity = heading(particle, 0.9).multiplyScalar(random(0.3, 1) * speed);
  const head = thrown(particle, velocity, age, 0.5);
  const tail = thrown(particle, velocity, Math.max(0, age - 0.06), 0.5);
  const shade = mixed(WHITE, color, Math.min(1, 0.4 + progress * 2));
  paint.streak("spark", tail, head, 2.2 * Math.sqrt(scale), shade, opacity * (1 - progress ** 3));
}

function drawFireball(particle: Particle): void {
  const { paint, random, origin, age, progress, scale, color, opacity } = particle;
  const position = origin.clone().addScaledVector(heading(particle, 2), random(60, 420) * scale * slowed(age, 7));
  position.z += 36 * scale * age ** 1.5;
  const size = scale * random(40, 70) * (0.35 + 6 * slowed(age, 9) + 0.4 * progress);
  const turn = random(0, 7) + random(-1, 1) * age;
  const burnt = progress / 0.55;
  const shade = burnt < 0.2 ? mixed(WHITE, color, 0.4 + burnt * 3) : mixed(color, EMBER, (burnt - 0.2) / 0.8);
  paint.sprite("fire", position, size, brightened(shade, 1.3), opacity * 1.3 * (1 - burnt ** 2), turn);
  paint.sprite("smoke", position, size, SOOT, opacity * Math.min(progress * 3 - 0.5, 1.5 * (1 - progress)), turn);
}

const STYLES: Record<PlayedEffect<"particles">["style"], Style> = {
  sparks: { life: 0.8, color: "#ffb347", draw: (particle) => drawSpark(particle, 260) },
  smoke: {
    life: 2.6,
    color: "#d5d8de",
    draw(particle) {
      const { paint, random, origin, age, progress, scale, color, opacity } = particle;
      const position = origin
        .clone()
        .addScaledVector(heading(particle, 0.6), random(15, 55) * scale * slowed(age, 1.6));
      position.z += random(14, 26) * scale * age;
      const size = scale * random(0.8, 1.3) * (10 + 42 * Math.sqrt(progress));
      const thickness = 0.7 * Math.min(1, 0.2 + age * 8) * (1 - progress);
      paint.sprite("smoke", position, size, color, opacity * thickness, random(0, 7) + random(-0.6, 0.6) * age);
    },
  },
  explosion: {
    life: 1.7,
    color: "#ff9440",
    draw(particle) {
      // Fireballs are large and costly to fill, so after the first few the rest are sparks.
      if (particle.index % MOST_PARTICLES < 12) drawFireball(particle);
      else if (particle.progress < 0.6) drawSpark({ ...particle, progress: particle.progress / 0.6 }, 520);
    },
  },
  blood: {
    life: 0.8,
    color: "#b3121a",
    draw(particle) {
      const { paint, random, index, age, progress, scale, color, opacity } = particle;
      const velocity = heading(particle, 0.7).multiplyScalar(random(30, 150));
      velocity.z += 45;
      if (index % 6 === 0) {
        const position = thrown(particle, velocity, slowed(age, 7), 0);
        paint.sprite("smoke", position, scale * (9 + 26 * progress), color, opacity * (1 - progress) ** 2, index);
      } else {
        const size = scale * random(1.2, 3);
        paint.sprite("drop", thrown(particle, velocity, age, 0.7), size, color, opacity * (1 - progress ** 4));
      }
    },
  },
  trail: {
    life: 1.6,
    color: "#cfe4ff",
    draw({ paint, random, index, origin, direction, age, progress, scale, color, opacity }) {
      // Steps of the golden ratio spread any number of particles evenly along the line.
      const position = origin.clone().addScaledVector(direction, (index * 0.618) % 1);
      position.addScaledVector(anyDirection(random), 5 * scale * age).z += 5 * scale * age;
      paint.sprite("smoke", position, scale * (13 + 18 * progress), color, opacity * 0.5 * (1 - progress), index);
      paint.sprite("glow", position, scale * 10, color, opacity * (1 - progress) ** 2);
    },
  },
};

export const particles: Look<PlayedEffect<"particles">> = (effect, { paint, space, age, dice }) => {
  const style = STYLES[effect.style];
  const { lasting, scale } = effect;
  if (!lasting && age >= style.life) return;
  const { color, opacity } = readColor(effect.color ?? style.color);
  const origin = space.place(effect);
  const direction = space.point(effect.direction);
  const count = Math.min(effect.count, lasting ? MOST_PARTICLES / style.life : MOST_PARTICLES);
  const first = lasting ? Math.max(0, Math.ceil((age - style.life) * count)) : 0;
  const end = lasting ? age * count : count;
  for (let index = first; index < end; index++) {
    const random = dice(index);
    const ownAge = lasting ? age - index / count : age;
    const progress = ownAge / (style.life * random(0.55, 1));
    if (progress < 1)
      style.draw({ paint, random, index, origin, direction, age: ownAge, progress, scale, color, opacity });
  }
  if (lasting) return;
  if (effect.style === "sparks") paint.sprite("flare", origin, 26 * scale, color, opacity * (1 - age / 0.15));
  if (effect.style === "explosion") {
    paint.sprite("glow", origin, 280 * scale, color, opacity * (1 - age / 0.3));
    paint.light(origin, 420 * scale, color, 1.4 * opacity * (1 - age / 0.7));
  }
};
