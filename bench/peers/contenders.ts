import { behaveContender } from "./behave.ts";
import type { Contender } from "./plan.ts";
import type { Workload } from "./workloads.ts";

interface Entrant {
  isPeer: boolean;
  enters(workload: Workload): boolean;
  open(workload: Workload): Promise<Contender>;
}

const peer = (open: Entrant["open"]): Entrant => ({ isPeer: true, enters: () => true, open });

export const CONTENDERS: Record<string, Entrant> = {
  Cuewire: { isPeer: false, enters: () => true, open: async () => (await import("./cuewire.ts")).contender },
  "Cuewire, built": {
    isPeer: false,
    enters: ({ loading }) => loading === true,
    open: async () => (await import("./cuewire-built.ts")).contender,
  },
  "by hand": {
    isPeer: false,
    enters: ({ byHand }) => byHand !== undefined,
    open: async (workload) => ({ save: () => "", load: (_text, plan) => workload.byHand!(plan) }),
  },
  "behave-graph": peer(async () => behaveContender(await import("behave-graph/dist/lib/index.js"), true)),
  "@behave-graph/core": peer(async () => behaveContender(await import("@behave-graph/core"), false)),
  litegraph: peer(async () => (await import("./litegraph.ts")).contender),
  Babylon: peer(async () => (await import("./babylon.ts")).contender),
};
