import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector3,
} from "three";
import type { Rgb } from "../shared/paint/color.ts";
import { FAINTEST } from "../shared/paint/paint.ts";
import { ATLAS_SIDE, type Shape, SHAPES } from "../shared/paint/shapes.ts";
import type { Point } from "../shared/paint/vector.ts";

/** Position, texture coordinates and cover, colour and opacity. */
const FLOATS_A_CORNER = 10;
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

/**
 * A fixed pool of quads, refilled for each frame and drawn in one call. The first added is drawn last, on top, and those
 * past its capacity are left out.
 */
export class Quads {
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  private readonly corners: InterleavedBuffer;
  private count = 0;

  constructor(
    private readonly capacity: number,
    atlas: Texture,
    look: ShaderMaterialParameters,
  ) {
    this.corners = new InterleavedBuffer(new Float32Array(capacity * FLOATS_A_QUAD), FLOATS_A_CORNER);
    this.corners.setUsage(DynamicDrawUsage);
    const geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(this.corners, 3, 0))
      .setAttribute("shape", new InterleavedBufferAttribute(this.corners, 3, 3))
      .setAttribute("tint", new InterleavedBufferAttribute(this.corners, 4, 6))
      .setIndex(Array.from({ length: capacity }, (_, quad) => [0, 1, 2, 2, 1, 3].map((i) => quad * 4 + i)).flat());
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { atlas: { value: atlas } },
      premultipliedAlpha: true,
      side: DoubleSide,
      forceSinglePass: true,
      ...look,
    });
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.visible = false;
  }

  /** A quad from the middle of one side to the middle of the other. Each `edge` reaches from there to a corner. */
  add(from: Point, fromEdge: Point, to: Point, toEdge: Point, shape: Shape, color: Rgb, opacity: number): void {
    if (this.count === this.capacity || !(opacity > FAINTEST)) return;
    const { rect, cover } = SHAPES[shape];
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
