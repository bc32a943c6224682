export { CuewireRoom } from "./room.ts";
