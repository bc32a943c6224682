import type { CuewireDocument } from "../../../src/document/schema.ts";
import { litegraph } from "./litegraph.ts";
import type { Peer } from "./peer.ts";
import { reactFlow } from "./react-flow.tsx";

const peer: Peer = location.search === "?litegraph" ? litegraph : reactFlow;
const open = (text: string): void =>
  peer.open((JSON.parse(text) as CuewireDocument).graphs[0]!, document.getElementById("root")!);

Object.assign(window, { peer: { ...peer, open } });
