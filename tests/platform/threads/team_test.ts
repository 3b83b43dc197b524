import { MB } from "../../../lib/base/bytes.ts";
import { setInterruptCheck } from "../../../lib/base/interrupt.ts";
import { i32 } from "../../../lib/life/engines/codegen/instructions.ts";
import { WasmModule, workOf } from "../../../lib/life/engines/codegen/module.ts";
import { assert, assertEquals, assertThrows } from "../../assert.ts";
import { EagerTeam, sleepUntil } from "../../life/engines/teams.ts";

const PORTIONS = 50;

/** A round whose portions each count their runs in a word of their own, and give their number plus 7. */
function counting(options) {
  const size = { initial: 1, maximum: 1, shared: true };
  const module = new WasmModule();
  const code = module.add("count", 3);
  const [portion, , added] = code.parameters.map(({ get }) => get);
  const address = i32.mul(portion, i32.const(4));
  code.emit(i32.store(address, 0, i32.add(i32.load(address, 0), i32.const(1))));
  code.return(i32.add(portion, added));
  const memory = new WebAssembly.Memory(size);
  const work = workOf(module.compile([size])([memory]), "count");
  const round = { work, portions: PORTIONS, parameters: [7], spareBytes: 1024 * MB, ...options };
  return { round, runs: () => [...new Int32Array(memory.buffer, 0, PORTIONS)] };
}

Deno.test("every portion runs once in every round, whichever thread takes it", () => {
  const team = new EagerTeam(3);
  const { round, runs } = counting();
  team.insist();
  for (let i = 0; i < 2000; i++) {
    assertEquals(
      [...team.run(round)],
      Array.from({ length: PORTIONS }, (_, portion) => portion + 7),
    );
  }
  assertEquals(runs(), new Array(PORTIONS).fill(2000));
  assert(team.portionsHelped > 0);
});

Deno.test("no helper starts without the memory for it", () => {
  const team = new EagerTeam(3);
  const { round, runs } = counting({ spareBytes: MB });
  team.run(round);
  assertEquals([team.helpers, runs()], [0, new Array(PORTIONS).fill(1)]);
});

Deno.test("an idle helper ends, and another starts when there is work again", () => {
  const team = new EagerTeam(2, { idleMs: 20 });
  const { round } = counting();
  for (let i = 0; i < 2; i++) {
    const before = team.portionsHelped;
    team.insist();
    team.run(round);
    assert(team.portionsHelped > before);
    assert(sleepUntil(() => team.helpers === 0, 10_000));
  }
});

Deno.test("an interrupt ends only a round that may stop, and the team goes on afterwards", () => {
  const team = new EagerTeam(2);
  const { round } = counting({ mayStop: true });
  const whole = counting();
  setInterruptCheck(() => {
    throw new RangeError("Stopped");
  });
  try {
    assertThrows(() => team.run(round), RangeError, "Stopped");
    team.run(whole.round);
  } finally {
    setInterruptCheck(() => {});
  }
  assertEquals(whole.runs(), new Array(PORTIONS).fill(1));
});

Deno.test("a helper that cannot load its work ends, and the rounds go on without it", () => {
  const team = new EagerTeam(2);
  const { round, runs } = counting();
  // Without its memory, the module cannot be instantiated.
  const broken = { ...round, work: { ...round.work, memories: [] } };
  team.run(broken);
  assert(sleepUntil(() => team.helpers === 0, 10_000));
  team.run(broken);
  assertEquals([team.helpers, runs()], [0, new Array(PORTIONS).fill(2)]);
});
