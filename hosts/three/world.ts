/** The game's own scene. It knows nothing of Cuewire. Y is up, and the unit is the metre. */
import * as THREE from "three";

const lambert = (color: string, emissive = "black"): THREE.Material =>
  new THREE.MeshLambertMaterial({ color, emissive });

export const HALF_SIZE = 8;

export const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, 100);
camera.position.set(0, 9, 13);
camera.lookAt(0, 0, 1);

export const hero = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1), lambert("#ffa15c"));

const floor = new THREE.Mesh(new THREE.BoxGeometry(HALF_SIZE * 2 + 1, 0.4, HALF_SIZE * 2 + 1), lambert("#4a5572"));
floor.position.y = -0.21;
const moon = new THREE.DirectionalLight("#cdd8ff", 1.2);
moon.position.set(4, 8, 6);
const grid = new THREE.GridHelper(HALF_SIZE * 2, 8, "#3a4463", "#3a4463");

export const scene = new THREE.Scene().add(floor, grid, hero, moon, new THREE.AmbientLight("white", 0.5));
scene.background = new THREE.Color("#0d1020");

const gem = new THREE.Mesh(new THREE.OctahedronGeometry(0.45), lambert("#4de3ff", "#0d6f85"));
const gems = new THREE.Group();
scene.add(gems);

export function showGems(positions: readonly (readonly number[])[], seconds: number): void {
  while (gems.children.length < positions.length) gems.add(gem.clone());
  for (const [i, mesh] of gems.children.entries()) {
    mesh.visible = i < positions.length;
    mesh.position.fromArray(positions[i] ?? [0, 0, 0]);
    mesh.rotation.y = seconds * 2;
  }
}
