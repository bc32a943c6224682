/** Small levels of our own, in the formats that have no shorthand. */
export const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
const entity = (__identifier, iid, defUid, px, fieldInstances = []) => ({
  __identifier,
  iid,
  defUid,
  px,
  __pivot: [0.5, 1],
  width: 16,
  height: 32,
  fieldInstances,
});
const layer = (__identifier, __type, rest) => ({ __identifier, __type, __cWid: 3, __cHei: 2, __gridSize: 16, ...rest });

export const CELLAR = {
  identifier: "Cellar",
  iid: "cellar",
  worldX: 512,
  worldY: 512,
  pxWid: 48,
  pxHei: 32,
  layerInstances: [
    layer("Things", "Entities", {
      __pxTotalOffsetX: 100,
      entityInstances: [
        entity(
          "Lever",
          "aaaaaaaa-1",
          1,
          [8, 32],
          [
            field("opens", "Array<EntityRef>", [
              { entityIid: "bbbbbbbb-2", levelIid: "cellar" },
              null,
              { entityIid: "far", levelIid: "yard" },
            ]),
            field("patrol", "Array<Point>", [
              { cx: 0, cy: 0 },
              { cx: 2, cy: 1 },
            ]),
            field("tint", "Color", "#FF8800"),
            field("delay", "Float", null),
          ],
        ),
        entity("Door", "bbbbbbbb-1", 1, [24, 32], [field("Name", "String", "front")]),
        entity("Door", "bbbbbbbb-2", 1, [40, 32]),
        entity("Door", "bbbbbbbb-3", 1, [40, 32]),
        { ...entity("Pool", "cccccccc-1", 2, [0, 32]), width: 32 },
        entity("PlayerStart", "dddddddd-1", 1, [8, 32]),
      ],
    }),
    layer("Collisions", "IntGrid", {
      layerDefUid: 3,
      __tilesetDefUid: 4,
      intGridCsv: [1, 1, 2, 1, 0, 0],
      autoLayerTiles: [{ px: [32, 16], src: [16, 0], f: 1 }],
    }),
  ],
};

export const WORLD = {
  jsonVersion: "1.5.3",
  defs: {
    entities: [{ uid: 1 }, { uid: 2, resizableX: true, renderMode: "Ellipse" }],
    layers: [
      {
        uid: 3,
        intGridValues: [
          { value: 1, identifier: "stone", color: "#888888" },
          { value: 2, identifier: "ladder" },
        ],
      },
    ],
    tilesets: [
      {
        uid: 4,
        relPath: "../art/tiles.png",
        tileGridSize: 16,
        pxWid: 64,
        enumTags: [{ enumValueId: "Spikes", tileIds: [1] }],
      },
    ],
  },
  levels: [
    CELLAR,
    { ...CELLAR, identifier: "Yard", iid: "yard", layerInstances: null, externalRelPath: "world/Yard.ldtkl" },
  ],
};

const turn = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];
const khr = (body) => ({ extensions: { KHR_physics_rigid_bodies: body } });

export const MODEL = {
  asset: { version: "2.0" },
  buffers: [{ uri: "the%20mesh.bin" }, { uri: "data:application/octet-stream;base64,AAAA" }],
  accessors: [
    { count: 24, componentType: 5126, min: [-1, 0, -1], max: [1, 2, 1] },
    { count: 900, componentType: 5122, normalized: true, min: [-32767, -32767, -32767], max: [32767, 32767, 32767] },
  ],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }, { primitives: [{ attributes: { POSITION: 1 } }] }],
  extensions: {
    KHR_implicit_shapes: {
      shapes: [
        { type: "box", box: { size: [2, 4, 6] } },
        { type: "sphere", sphere: { radius: 2 } },
        { type: "capsule", capsule: { height: 2, radiusTop: 0.5, radiusBottom: 0.5 } },
      ],
    },
  },
  scenes: [
    { name: "Main", nodes: [0, 4, 5, 6, 7, 8, 10, 11, 12, 13] },
    { name: "Other", nodes: [12] },
  ],
  nodes: [
    { name: "Hall", matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1], children: [1, 2, 3] },
    { name: "Gate", translation: [1, 0, 0], rotation: turn(30), ...khr({ trigger: { geometry: { shape: 0 } } }) },
    { name: "Orb", ...khr({ trigger: { geometry: { shape: 1 } } }) },
    { name: "Well", ...khr({ trigger: { geometry: { shape: 2 } } }) },
    { name: "Alcove", translation: [0, 0, 9], ...khr({ trigger: { geometry: { node: 5 } } }) },
    { name: "Wall.001", mesh: 0, translation: [0, -3, 0] },
    { name: "Hill-col", mesh: 1, scale: [50, 5, 50] },
    {
      name: "Guard.001",
      mesh: 0,
      rotation: turn(90),
      translation: [4, 0, 4],
      extras: { patience: "2.5", alert: 1, post: { name: "Orb", type: "Object" }, tint: [1, 0.5, 0] },
    },
    { name: "Door", translation: [20, 0, 0], children: [9], ...khr({ motion: { isKinematic: true } }) },
    { name: "Shape", translation: [1, 2, 0], ...khr({ collider: { geometry: { shape: 0 } } }) },
    { name: "SecretZone", translation: [0, 1, -9], scale: [3, 1, 2] },
    { name: "PlayerStart", translation: [1, 0, 1], rotation: turn(180) },
    { name: "Guard.002" },
    { name: "Rock", mesh: 1 },
  ],
};
