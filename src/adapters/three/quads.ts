import {
  BufferGeometry,
  CustomBlending,
  DataTexture,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  OneFactor,
  OneMinusSrcAlphaFactor,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Rgb } from "../shared/paint/color.ts";
import { FAINTEST } from "../shared/paint/paint.ts";
import { ATLAS_SIDE, type Shape, shapeAtlas, shapeIndexAt, SHAPES } from "../shared/paint/shapes.ts";
import type { Point } from "../shared/paint/vector.ts";

/** Position, texture coordinates and cover, colour and opacity, and then the same colour premultiplied. */
const FLOATS_A_CORNER = 14;
const FLOATS_A_QUAD = 4 * FLOATS_A_CORNER;

const left = new Vector3();
const right = new Vector3();

const vertexShader = /* glsl */ `
  #include <common>
  #include <logdepthbuf_pars_vertex>
  attribute vec3 shape;
  attribute vec4 tint;
  varying vec3 vShape;
  varying vec4 vTint;
  void main() {
    vShape = shape;
    vTint = tint;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    #include <logdepthbuf_vertex>
  }`;

// Premultiplied, so that one draw call holds both light that adds and paint that covers.
const fragmentShader = /* glsl */ `
  #include <logdepthbuf_pars_fragment>
  uniform sampler2D atlas;
  varying vec3 vShape;
  varying vec4 vTint;
  void main() {
    #include <logdepthbuf_fragment>
    vec4 texel = texture2D(atlas, vShape.xy);
    float opacity = min(texel.a * vTint.a, 1.0);
    gl_FragColor = vec4(vTint.rgb * texel.r * texel.r, 1.0);
    #include <colorspace_fragment>
    gl_FragColor = vec4(gl_FragColor.rgb * opacity, opacity * vShape.z);
  }`;

/** Linear blending makes faint light brighter, so light falls off faster with its opacity than paint does. */
function strengthOf(opacity: number, cover: number): number {
  return opacity ** (2 - cover);
}

function textureOf(pixels: Uint8ClampedArray<ArrayBuffer>): DataTexture {
  const texture = new DataTexture(new Uint8Array(pixels.buffer), ATLAS_SIDE, ATLAS_SIDE);
  return Object.assign(texture, {
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/** The shapes as they are, for the shaders above, and premultiplied, for a plain material. */
export function createAtlases(): readonly [plain: DataTexture, premultiplied: DataTexture] {
  const pixels = shapeAtlas();
  const premultiplied = new Uint8ClampedArray(pixels.length);
  const covers = Object.values(SHAPES).map(({ cover }) => cover);
  for (let at = 0; at < pixels.length; at += 4) {
    const cover = covers[shapeIndexAt(at / 4)] ?? 0;
    premultiplied.fill(pixels[at]! * strengthOf(pixels[at + 3]! / 255, cover) ** (1 / 2.2), at, at + 3);
    premultiplied[at + 3] = pixels[at + 3]! * cover;
  }
  return [textureOf(pixels), Object.assign(textureOf(premultiplied), { colorSpace: SRGBColorSpace })];
}

/**
 * A fixed pool of quads, refilled for each frame and drawn in one call. The first added is drawn last, on top, and those
 * past its capacity are left out.
 */
export class Quads {
  readonly mesh: Mesh<BufferGeometry, MeshBasicMaterial>;
  private readonly corners: InterleavedBuffer;
  private count = 0;

  constructor(
    private readonly capacity: number,
    [atlas, map]: ReturnType<typeof createAtlases>,
    look: MeshBasicMaterialParameters,
  ) {
    this.corners = new InterleavedBuffer(new Float32Array(capacity * FLOATS_A_QUAD), FLOATS_A_CORNER);
    this.corners.setUsage(DynamicDrawUsage);
    const geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(this.corners, 3, 0))
      .setAttribute("shape", new InterleavedBufferAttribute(this.corners, 3, 3))
      .setAttribute("tint", new InterleavedBufferAttribute(this.corners, 4, 6))
      .setAttribute("uv", new InterleavedBufferAttribute(this.corners, 2, 3))
      .setAttribute("color", new InterleavedBufferAttribute(this.corners, 4, 10))
      .setIndex(Array.from({ length: capacity }, (_, quad) => [0, 1, 2, 2, 1, 3].map((i) => quad * 4 + i)).flat());
    const material = new MeshBasicMaterial({
      map,
      vertexColors: true,
      fog: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
      side: DoubleSide,
      forceSinglePass: true,
      ...look,
    });
    // WebGPURenderer blends linear light, and draws the material as it is. WebGLRenderer blends after converting colours.
    material.onBeforeCompile = (shader) => {
      Object.assign(shader, { vertexShader, fragmentShader }).uniforms.atlas = { value: atlas };
    };
    this.mesh = new Mesh(geometry, material);
    // The game's own shots and picks must pass through effects.
    this.mesh.raycast = () => {};
    this.mesh.frustumCulled = false;
    this.mesh.visible = false;
  }

  /** A quad from the middle of one side to the middle of the other. Each `edge` reaches from there to a corner. */
  add(from: Point, fromEdge: Point, to: Point, toEdge: Point, shape: Shape, color: Rgb, opacity: number): void {
    if (this.count === this.capacity || !(opacity > FAINTEST)) return;
    const { rect, cover } = SHAPES[shape];
    const strength = strengthOf(Math.min(opacity, 1), cover);
    const floats = this.corners.array;
    let at = (this.capacity - ++this.count) * FLOATS_A_QUAD;
    for (let corner = 0; corner < 4; corner++) {
      const isFirst = corner < 2;
      const middle = isFirst ? from : to;
      const edge = isFirst ? fromEdge : toEdge;
      const side = corner % 2 === 0 ? -1 : 1;
      floats[at++] = middle.x + side * edge.x;
      floats[at++] = middle.y + side * edge.y;
      floats[at++] = middle.z + side * edge.z;
      floats[at++] = (rect[0] + (isFirst ? 0 : rect[2])) / ATLAS_SIDE;
      floats[at++] = (rect[1] + (side < 0 ? 0 : rect[3])) / ATLAS_SIDE;
      floats[at++] = cover;
      floats[at++] = color.r;
      floats[at++] = color.g;
      floats[at++] = color.b;
      floats[at++] = opacity;
      floats[at++] = color.r * strength;
      floats[at++] = color.g * strength;
      floats[at++] = color.b * strength;
      floats[at++] = Math.min(opacity, 1);
    }
  }

  /** `across` and `up` reach from the centre to the middles of two sides. */
  addAround(centre: Point, across: Point, up: Point, shape: Shape, color: Rgb, opacity: number): void {
    this.add(left.subVectors(centre, across), up, right.addVectors(centre, across), up, shape, color, opacity);
  }

  /** Shows the quads added since the last call, in place of those before. */
  flush(): void {
    this.mesh.visible = this.count > 0;
    const first = this.capacity - this.count;
    this.mesh.geometry.setDrawRange(first * 6, this.count * 6);
    this.corners.clearUpdateRanges();
    this.corners.addUpdateRange(first * FLOATS_A_QUAD, this.count * FLOATS_A_QUAD);
    this.corners.needsUpdate = true;
    this.count = 0;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
