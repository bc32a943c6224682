import { ShaderMaterial, type Texture, Vector2, Vector3, Vector4 } from "three";
import type { PaintedLight } from "../../../adapters/three/painter.ts";
import { type Box, sizeOf } from "../scene/boxes.ts";
import { createPattern, patternOf } from "./textures.ts";

export const MOST_LIGHTS = 4;

// Colours stay in sRGB throughout, and the room's own light is baked, so that a pixel is cheap even in software.
const vertexShader = /* glsl */ `
  uniform vec4 plan;
  attribute vec4 tint;
  varying vec4 vTint;
  varying vec4 vUvs;
  varying vec3 vPosition;
  varying vec3 vNormal;
  varying float vDepth;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    vec3 facing = abs(normal);
    vPosition = world.xyz;
    vNormal = normalize(mat3(modelMatrix) * normal);
    vUvs.xy = (facing.z > 0.7 ? position.xy : facing.x > facing.y ? position.yz : position.xz) / 128.0;
    vUvs.zw = (world.xy + vNormal.xy * 14.0 - plan.xy) / plan.zw;
    float shade = 0.96 + 0.1 * vNormal.z + 0.08 * vNormal.x - 0.04 * vNormal.y;
    vTint = vec4(tint.rgb * mix(shade, 1.0, tint.a), tint.a);
    gl_Position = projectionMatrix * viewMatrix * world;
    vDepth = gl_Position.w;
  }`;

const fragmentShader = /* glsl */ `
  uniform sampler2D pattern;
  uniform sampler2D lightmap;
  uniform vec2 heights;
  uniform float opacity;
  uniform int lightCount;
  uniform vec4 lightPlaces[${MOST_LIGHTS}];
  uniform vec3 lightColors[${MOST_LIGHTS}];
  varying vec4 vTint;
  varying vec4 vUvs;
  varying vec3 vPosition;
  varying vec3 vNormal;
  varying float vDepth;
  void main() {
    vec4 baked = texture2D(lightmap, vUvs.zw);
    float clear = min(min(vPosition.z - heights.x + 10.0, heights.y - vPosition.z) / 56.0, 1.0);
    float corner = mix(0.62 + 0.38 * clear * (2.0 - clear), baked.a, max(vNormal.z, 0.0));
    vec3 light = baked.rgb * (2.0 * corner);
    for (int i = 0; i < lightCount; i++) {
      vec3 toLight = lightPlaces[i].xyz - vPosition;
      float away = length(toLight) + 0.01;
      float left = max(1.0 - away / lightPlaces[i].w, 0.0);
      light += lightColors[i] * (left * clamp(0.45 + dot(vNormal, toLight) / away, 0.0, 1.0));
    }
    vec3 color = vTint.rgb * mix(min(light, 1.7) * (1.5 * texture2D(pattern, vUvs.xy).r), vec3(1.0), vTint.a);
    gl_FragColor = vec4(mix(color, vec3(0.07, 0.09, 0.15), vDepth / (vDepth + 3600.0)), opacity);
  }`;

/** The materials of everything solid in the room. They share its lighting. */
export class Surfaces {
  private readonly materials = new Map<string, ShaderMaterial>();
  private readonly shared = {
    lightmap: { value: null as Texture | null },
    plan: { value: new Vector4() },
    heights: { value: new Vector2() },
    lightCount: { value: 0 },
    lightPlaces: { value: Array.from({ length: MOST_LIGHTS }, () => new Vector4()) },
    lightColors: { value: Array.from({ length: MOST_LIGHTS }, () => new Vector3()) },
  };

  /** Sharper textures at a slant are nearly free on a GPU, and slow without one. */
  constructor(private readonly sharp: boolean) {}

  of(material: string): ShaderMaterial {
    const pattern = patternOf(material);
    let made = this.materials.get(pattern);
    if (!made) {
      const transparent = pattern === "glass";
      const own = {
        pattern: { value: createPattern(pattern, this.sharp) },
        opacity: { value: transparent ? 0.35 : 1 },
      };
      const uniforms = { ...this.shared, ...own };
      made = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, transparent, depthWrite: !transparent });
      this.materials.set(pattern, made);
    }
    return made;
  }

  /** Takes over the lightmap, and frees the last one. */
  setRoom(hall: Box, lightmap: Texture, ground: number, isOpenAir: boolean): void {
    const [width, depth, height] = sizeOf(hall);
    this.shared.lightmap.value?.dispose();
    this.shared.lightmap.value = lightmap;
    this.shared.plan.value.set(hall.min[0], hall.min[1], width, depth);
    this.shared.heights.value.set(ground, isOpenAir ? 1e9 : ground + height);
  }

  setLights(lights: readonly PaintedLight[]): void {
    this.shared.lightCount.value = lights.length;
    lights.forEach(({ position: { x, y, z }, radius, color }, i) => {
      this.shared.lightPlaces.value[i]!.set(x, y, z, radius);
      this.shared.lightColors.value[i]!.setFromColor(color);
    });
  }

  dispose(): void {
    this.shared.lightmap.value?.dispose();
    for (const material of this.materials.values()) {
      (material.uniforms.pattern!.value as Texture).dispose();
      material.dispose();
    }
  }
}
