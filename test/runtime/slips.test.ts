import { describe, expect, test } from "vitest";
import { CuewireRoom } from "../../src/adapters/colyseus/room.ts";
import { checkDefinition } from "../../src/definition/check-definition.ts";
import {
  check,
  compile,
  createClient,
  createRuntime,
  createServer,
  hookMessage,
  sendMessage,
} from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { createClient as createBuiltClient } from "../../src/runtime/start.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";
import { file, graph } from "./graphs.ts";

const empty = file({}, graph({}));
const program = compile(empty);

describe("options", () => {
  test.each<[object, RegExp]>([
    [{ raiseLimit: 30 }, /"raiseLimit" .* object, not number/],
    [{ raiseLimit: { perSec: 3 } }, /"perSec". Choose from: perSecond, burst/],
    [{ raiseLimit: { burst: "3" } }, /"raiseLimit.burst" .* number, not string/],
    [{ raiseLimit: { perSecond: NaN } }, /"raiseLimit.perSecond" must be 0 or more/],
    [{ raiselimit: {} }, /no option .* "raiselimit"/],
    [{ allowDownload: "false" }, /"allowDownload" .* boolean/],
    [{ sendEvery: -1 }, /"sendEvery" .* 0 or more/],
    [{ sendEvery: Infinity }, /"sendEvery" .* too large/],
    [{ now: NaN }, /"now" .* 0 or more/],
    [{ id: 7 }, /"id" .* string/],
    [{ onOutput: [] }, /"onOutput" .* function/],
    [{ world() {} }, /"world" .* object/],
    [{ transport() {} }, /must have send/],
  ])("%o is refused", (options, cause) => {
    for (const create of [createServer, createClient, createBuiltClient])
      expect(() => create(program, options as never)).toThrow(cause);
  });

  test("a misspelt snapshot does not start a new game in silence", () => {
    const snapShot = createRuntime(program).snapshot();
    expect(() => createRuntime(program, { snapShot } as never)).toThrow(
      'no option of "createRuntime" called "snapShot". Choose from: seed, snapshot,',
    );
  });

  test("one object can serve a runtime, a server and a client", () => {
    const options = { seed: 1, id: "ana", sendEvery: 0.1, raiseLimit: { perSecond: Infinity }, world: undefined };
    const made = [createRuntime(program, options).now, createServer(program, options).now];
    expect([...made, createClient(program, options).id]).toEqual([0, 0, "ana"]);
  });

  test("a missing program is named", () => {
    for (const create of [createServer, createClient])
      expect(() => create(undefined as never)).toThrow("not a program");
  });

  test("those of a connection, a message and a hook are checked", () => {
    const server = createServer(program);
    const send = (options) => () => sendMessage(server, "SayText", { text: "a" }, options);
    expect(send({ to: "ana" })).toThrow(/"to" .* a list of players' ids/);
    expect(send({ to: "" })).toThrow(/"to" .* a list of players' ids/);
    expect(send({ too: ["ana"] })).toThrow('"too"');
    expect(send(["ana"])).toThrow("Choose from: to,");
    expect(send({ reliable: "no" })).toThrow(/"reliable" .* boolean/);
    expect(() => hookMessage(server, "SayText", () => {}, "post" as never)).toThrow("must be an object");
    expect(() => server.connect("ana", { send() {} }, { predict: false } as never)).toThrow('"predict"');
  });

  test.each([
    [{ program: undefined }, 'Arena has no "program"'],
    [{ ticksPerSecond: 0 }, '"ticksPerSecond" of Arena must be above 0'],
    [{ saveEverySeconds: undefined }, '"saveEverySeconds" of Arena must be of the type number'],
    [{ rejoinSeconds: "30" }, '"rejoinSeconds" of Arena must be of the type number'],
    [{ serverOptions: () => ({ raiseLimit: 30 }) }, '"raiseLimit" of "serverOptions"'],
  ])("a room with %o is not created", async (settings, cause) => {
    class Arena extends CuewireRoom {
      protected readonly program = program;
    }
    await expect(Object.assign(new Arena(), settings).onCreate({})).rejects.toThrow(cause);
  });
});

describe("a custom node", () => {
  const sound = { type: "x", title: "X", kind: "condition", help: "", summary: () => "", on: { in() {} } };

  test.each<[object, string]>([
    [{ on: undefined }, 'its input "in" needs on.in. If it takes no signal'],
    [{ inputs: { in: {}, reset: {} } }, 'its input "reset" needs on.reset.'],
    [{ rows: { fields: {}, input: {} } }, "its rows are inputs, so it needs on.row."],
    [{ on() {} }, "on must be an object"],
    [{ steps: { later: 1 } }, "steps.later must be a function"],
    [{ memory: { hits: 0 } }, "memory must be a function"],
    [{ summary: "x" }, "summary must be a function"],
    [{ kind: "action" }, 'kind is "action". Choose from: source,'],
    [{ side: "both" }, 'side is "both"'],
    [{ fields: { n: { type: "number" } } }, 'fields.n.type is "number". Choose from: bool, int, float, text'],
    [{ fields: { n: {} } }, "fields.n.type is missing"],
    [{ fields: { n: "int" } }, "fields.n must be an object"],
    [{ fields: { n: { type: "int", mode: "litteral" } } }, 'fields.n.mode is "litteral". Did you mean "literal"?'],
    [{ rows: { fields: { n: { type: "string" } } } }, 'rows.fields.n.type is "string"'],
    [{ outputs: ["out"] }, "outputs must be an object"],
    [{ outputs: { out: { adds: { n: "number" } } } }, 'outputs.out.adds.n is "number"'],
    [{ readouts: { n: { type: "int" } } }, "readouts.n.read must be a function"],
  ])("with %o is refused", (slip, cause) => {
    const nodes = [{ ...sound, ...slip }] as never;
    expect(() => compile(empty, { nodes })).toThrow(`The custom node "x" is wrong: ${cause}`);
  });

  test("may be written as any standard node is", () => {
    for (const node of standardLibrary.values()) expect(() => checkDefinition(node)).not.toThrow();
  });
});

describe("a scenario", () => {
  const testing = (more) => () => testScenario(program, { name: "s", until: 1, ...more });

  test.each([
    [{ expects: [] }, "expect"],
    [{ outputs: [{ kind: "log" }] }, "expect"],
    [{ input: [], expect: [] }, "inputs"],
    [{ Exact: true }, "exact"],
  ])("with %o fails", (slip, meant) => {
    expect(testing(slip)).toThrow(`Did you mean "${meant}"?`);
  });

  test("may have notes, and an input at its very end", () => {
    const more = { note: "a", tags: ["slow"], "x-expect": [{ kind: "log" }], inputs: [{ at: 1, add: "A" }] };
    expect(testing(more)()).toBeUndefined();
  });
});

test.each(["door.cuewire.json", "./levels/my door.cuewire.json", "C:\\game\\cuewire.json"])(
  "%s is known for a file's name",
  (path) => expect(() => compile(path)).toThrow("is a file's name, not its text"),
);

test("a bare word is not taken for a file that was cut short", () => {
  expect(check("door")[0].message).toBe('JSON cannot have "door" here.');
  expect(check('{ "cuewire": tr')[0].message).toBe("The file ends too soon.");
});
