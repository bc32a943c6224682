export { filterByMatch } from "./filter.ts";
export { CuewireRoom } from "./room.ts";
