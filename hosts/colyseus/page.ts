import { Stage } from "cuewire/three";
import * as THREE from "three";
import { join, type Session } from "./join.ts";

/** The server closes a socket so when the same player joins again, as from a copied tab. */
const NORMAL_CLOSE = 1000;

const query = new URLSearchParams(location.search);
// One for each tab, and it outlasts a reload.
const secret = (sessionStorage.secret ??= crypto.randomUUID()) as string;
let session: Session | undefined;

/** When the room's process dies, joining again resumes the match in another. */
async function connect(): Promise<void> {
  session = await join(query.getAll("server"), { match: query.get("match") ?? "first", secret });
  session.room.onLeave.once((code) => {
    if (code !== NORMAL_CLOSE) void connect();
  });
}

const container = document.querySelector("main")!;
const renderer = new THREE.WebGLRenderer({ antialias: true, canvas: container.querySelector("canvas")! });
renderer.setSize(960, 540, false);
const camera = new THREE.PerspectiveCamera(45, 960 / 540, 10, 4000);
camera.position.set(0, -640, 560);
camera.lookAt(0, -40, 0);

const block = (size: [number, number, number], color: string): THREE.Mesh =>
  new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }));
const ground = block([832, 632, 2], "#39465c");
const sun = new THREE.DirectionalLight("white", 1.5);
sun.position.set(1, -2, 3);
const scene = new THREE.Scene().add(ground, block([192, 192, 8], "#8a7340"), sun, new THREE.AmbientLight("white", 0.8));
const figures = new Map<string, THREE.Mesh>();
const stage = new Stage({ scene, camera, container, positionOf: (id) => figures.get(id)?.position.toArray() });

function showPlayers({ client }: Session, seconds: number): void {
  const players = client.entities();
  for (const [id, figure] of figures) figure.visible = players.some((player) => player.id === id);
  for (const { id, position } of players) {
    if (!figures.has(id)) {
      figures.set(id, block([32, 32, 72], id === client.id ? "#5ad1ff" : "#ff7a6b"));
      scene.add(figures.get(id)!.translateX(position[0]).translateY(position[1]));
    }
    figures.get(id)!.position.lerp(new THREE.Vector3(...position), Math.min(1, seconds * 15));
  }
}

container.addEventListener("click", ({ offsetX, offsetY }) => {
  const ray = new THREE.Raycaster();
  const pointer = new THREE.Vector2(
    (offsetX / container.clientWidth) * 2 - 1,
    1 - (offsetY / container.clientHeight) * 2,
  );
  ray.setFromCamera(pointer, camera);
  const [hit] = ray.intersectObject(ground);
  if (hit) session?.client.raise("walk", { to: hit.point.toArray() });
});
addEventListener("keydown", ({ code, repeat }) => {
  if (code === "Space" && !repeat) session?.client.raise("taunt");
});

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = timer.update().getDelta();
  if (!session) return;
  session.client.tick(seconds);
  showPlayers(session, seconds);
  renderer.render(scene, stage.update(session.client));
});
void connect();
