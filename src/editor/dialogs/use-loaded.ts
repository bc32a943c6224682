import { useEffect, useState } from "react";
import { messageOf } from "../../runtime/engine/fault.ts";

/** The result of `load`, which runs on mounting and again on `reload`. */
export function useLoaded<Result>(load: () => Promise<Result>): {
  result?: Result;
  failure?: string;
  reload: () => void;
} {
  const [state, setState] = useState<{ result?: Result; failure?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    load().then(
      (result) => setState({ result }),
      (thrown: unknown) => setState({ failure: messageOf(thrown) }),
    );
  }, [load, round]);
  return { ...state, reload: () => setRound(round + 1) };
}
