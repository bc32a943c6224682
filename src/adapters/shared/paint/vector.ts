export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** The part of three.js's Vector3 that effects use, so that they need no engine. Each method changes it in place. */
export class Vector {
  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
  ) {}

  clone(): Vector {
    return new Vector(this.x, this.y, this.z);
  }

  add(other: Point): this {
    return this.addScaledVector(other, 1);
  }

  sub(other: Point): this {
    return this.addScaledVector(other, -1);
  }

  addScaledVector({ x, y, z }: Point, factor: number): this {
    this.x += x * factor;
    this.y += y * factor;
    this.z += z * factor;
    return this;
  }

  multiplyScalar(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  lerp(other: Point, share: number): this {
    return this.multiplyScalar(1 - share).addScaledVector(other, share);
  }

  normalize(): this {
    return this.multiplyScalar(1 / (this.length() || 1));
  }

  dot({ x, y, z }: Point): number {
    return this.x * x + this.y * y + this.z * z;
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  distanceTo(other: Point): number {
    return this.clone().sub(other).length();
  }
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
