// The chooser with a clock and engines of our making, so that each decision is exact and takes no time.
import { MB } from "../../../lib/base/bytes.ts";
import { Refusal } from "../../../lib/base/refusal.ts";
import { Chooser, TimedRun } from "../../../lib/life/engines/chooser.ts";
import { Outgrown } from "../../../lib/life/engines/engine.ts";
import { NO_CELLS } from "../../../lib/life/pattern/cells.ts";
import { parseRule } from "../../../lib/life/rules/rulestring.ts";
import { ThreadTeam } from "../../../lib/platform/threads/team.ts";
import { assert, assertEquals, assertThrows } from "../../assert.ts";
import { soup } from "./worlds.ts";

const WORLD = { ...parseRule("B3/S23"), cells: NO_CELLS, generation: 0n };

/**
 * Made-up engines on one clock. An engine takes `msAt(generation)` for a generation, and its cells are
 * just the generation that it has reached. `starts` and `ms` record what each was made to do.
 */
function madeUp(engines, limit = 1024 * MB) {
  let time = 0;
  const [starts, ms] = [[], {}];
  const candidates = Object.entries(engines).map(([name, traits], order) => {
    const { msAt = () => 1, bytesAt = () => 0, supported = true, learns = false } = traits;
    const { settlesAt = Infinity, populationAt } = traits;
    ms[name] = 0;
    const start = (world, allowance, discarded) => {
      assertEquals(world.cells.reached ?? 0n, world.generation);
      const engine = {
        generation: world.generation,
        get bytes() {
          return bytesAt(Number(this.generation));
        },
        cells: () => ({ ...NO_CELLS, reached: engine.generation, by: name }),
        population: populationAt && (() => BigInt(populationAt(Number(engine.generation)))),
        get isSettled() {
          return this.generation >= settlesAt;
        },
        useTeam: learns ? undefined : (team) => {
          engine.team = team;
          engine.teamAt ??= engine.generation;
        },
        optimize() {
          engine.optimizedAt = [...engine.optimizedAt ?? [], engine.generation];
        },
        advance(target, deadline) {
          if (this.team && traits.shares) this.team.rounds++;
          do {
            if (this.bytes > allowance()) throw new Outgrown();
            const cost = msAt(Number(this.generation++));
            time += cost;
            ms[name] += cost;
          } while (this.generation < target && time < deadline);
        },
      };
      starts.push({ name, at: world.generation, engine, discarded });
      return engine;
    };
    const size = ({ generation }) => bytesAt(Number(generation));
    return {
      kind: { name, supports: () => supported, size, start },
      startCost: 100 ** order,
      learns,
    };
  });
  const now = () => time;
  return {
    starts,
    ms,
    now,
    candidates,
    start: (generations, world = WORLD) =>
      new Chooser(world, () => limit, candidates, now, undefined, generations),
  };
}

/** Runs to a generation, and says which engine was in charge at the end. */
function finisher(engines, target) {
  const chooser = engines.start();
  chooser.advance(target, Infinity);
  assertEquals(chooser.cells().reached, target);
  return chooser.cells().by;
}

Deno.test("a short run stays on the engine that is cheapest to start, and tries no other", () => {
  const engines = madeUp({ cheap: {}, fast: { msAt: () => 0.01 } });
  assertEquals(finisher(engines, 100n), "cheap");
  assertEquals(engines.starts.length, 1);
});

Deno.test("a vast job starts on the engine that learns if that saves time, and it has plenty of room", () => {
  const firstEngine = (rulestring, generations, bytes, limit, cells = NO_CELLS) => {
    const bytesAt = () => bytes;
    const engines = madeUp({ cheap: { bytesAt }, learner: { bytesAt, learns: true } }, limit);
    engines.start(generations, { ...WORLD, ...parseRule(rulestring), cells });
    return engines.starts[0].name;
  };
  assertEquals(firstEngine("Langtons-Loops", 10n ** 7n, 4 * MB), "learner");
  assertEquals(firstEngine("B3/S23", 10n ** 7n, 4 * MB), "cheap");
  assertEquals(firstEngine("B3/S23", 10n ** 7n, MB / 2), "learner");
  assertEquals(
    firstEngine("B3/S23", 10n ** 7n, MB / 2, undefined, soup(64, 2, 0, 0, 64, 64)),
    "cheap",
  );
  assertEquals(firstEngine("B3/S23", 10n ** 7n, 1000), "cheap");
  assertEquals(firstEngine("B3/S23:P900,900", 10n ** 7n, MB / 2), "cheap");
  assertEquals(firstEngine("Langtons-Loops", 10n ** 5n, 4 * MB), "cheap");
  assertEquals(firstEngine("Langtons-Loops", 10n ** 7n, 1000), "cheap");
  assertEquals(firstEngine("Langtons-Loops", 10n ** 7n, 4 * MB, 64 * MB), "cheap");
});

Deno.test("under a table, an engine that learns is favoured over one that is a little faster", () => {
  const winner = (rulestring, engines) => {
    const chooser = madeUp(engines).start(0n, { ...WORLD, ...parseRule(rulestring) });
    chooser.advance(20_000n, Infinity);
    return chooser.cells().by;
  };
  const [learner, fast, faster] = [{ learns: true }, { msAt: () => 0.75 }, { msAt: () => 0.4 }];
  assertEquals(winner("Langtons-Loops", { learner, fast }), "learner");
  assertEquals(winner("Langtons-Loops", { fast, learner }), "learner");
  assertEquals(winner("Langtons-Loops", { learner, faster }), "faster");
  assertEquals(winner("B3/S23", { learner, fast }), "fast");
});

Deno.test("an engine that is unsupported or too large is never started", () => {
  const engines = madeUp({
    unsupported: { supported: false, msAt: () => 0.01 },
    large: { bytesAt: () => 2048 * MB, msAt: () => 0.01 },
    plain: {},
  });
  assertEquals(finisher(engines, 20_000n), "plain");
  assertEquals(engines.starts.length, 1);
});

Deno.test("a world that no engine supports is refused by its rule", () => {
  assertThrows(madeUp({ only: { supported: false } }).start, Refusal, "run the rule B3/S23");
});

Deno.test("in a long run a faster engine is tried, and takes over early", () => {
  const engines = madeUp({ cheap: {}, fast: { msAt: () => 0.1 } });
  assertEquals(finisher(engines, 20_000n), "fast");
  assert(engines.ms.cheap < 100, `the slow engine ran for ${engines.ms.cheap} ms`);
  assertEquals(engines.starts.length > 1 && engines.starts[1].name, "fast");
});

Deno.test("an engine that is barely faster does not take over", () => {
  const engines = madeUp({ cheap: {}, similar: { msAt: () => 0.9 } });
  assertEquals(finisher(engines, 20_000n), "cheap");
  assert(engines.ms.similar > 0);
});

Deno.test("a slower engine never takes over because the run was held up once", () => {
  for (let heldUpAt = 0; heldUpAt < 200; heldUpAt++) {
    const engines = madeUp({
      cheap: { msAt: (generation) => generation === heldUpAt ? 300 : 1 },
      slow: { msAt: () => 2, learns: true },
    });
    const chooser = engines.start();
    chooser.advance(10n ** 6n, 1000);
    assertEquals([heldUpAt, chooser.cells().by], [heldUpAt, "cheap"]);
  }
});

Deno.test("lost trials take a small share of the time, and each reuses the memory of the last", () => {
  const engines = madeUp({ cheap: {}, slow: { msAt: () => 2, learns: true } });
  assertEquals(finisher(engines, 50_000n), "cheap");
  assert(engines.ms.slow < 0.15 * engines.ms.cheap, `trials took ${engines.ms.slow} ms`);
  const trials = engines.starts.filter(({ name }) => name === "slow");
  assert(trials.length > 2);
  trials.forEach(({ discarded }, i) => assert(discarded === trials[i - 1]?.engine));
});

Deno.test("an engine that lost at first takes over once the pattern suits it", () => {
  const engines = madeUp({
    cheap: {},
    late: { msAt: (generation) => generation < 3000 ? 20 : 0.1, learns: true },
  });
  assertEquals(finisher(engines, 100_000n), "late");
  assert(engines.ms.cheap < 12_000, `the first engine ran for ${engines.ms.cheap} ms`);
});

Deno.test("an engine that learns is not challenged while it speeds up sharply, but is once it stops", () => {
  const learnsUntil = 30_000;
  const msAt = (generation) => 100 / (1 + Math.min(generation, learnsUntil)) ** 0.8;
  const engines = madeUp({ learner: { msAt, learns: true }, other: { msAt: () => 50 } });
  assertEquals(finisher(engines, 1_000_000n), "learner");
  const trials = engines.starts.slice(1).map(({ at }) => at);
  // Its first few generations show no trend yet.
  assert(trials.length > 0 && trials.every((at) => at < 10 || at > learnsUntil), `${trials}`);
});

Deno.test("young debris gets its team at once, and no trial until its population holds", () => {
  function run(populationAt) {
    const engines = madeUp({ cheap: { populationAt }, learner: { msAt: () => 2, learns: true } });
    const chooser = engines.start();
    chooser.useTeam(new ThreadTeam(() => 2, { minAgeMs: 1, minRunMs: 400 }));
    chooser.advance(50_000n, Infinity);
    return { teamAt: engines.starts[0].engine.teamAt, trialAt: engines.starts[1].at };
  }
  const steady = run(() => 1000);
  assert(steady.trialAt < 20 && steady.teamAt >= steady.trialAt);
  const thinning = run((generation) => Math.round(1e6 / (1 + Math.min(generation, 1000))));
  assert(thinning.teamAt < 20 && thinning.trialAt > 1000);
});

Deno.test("a world that settles gets one generous trial of the engine that learns", () => {
  /** The learner takes 100 ms over generation 1050, so a trial that is short or early is lost. */
  function run(settlesAt, later) {
    const msAt = (generation) => generation < 1050 ? 2 : generation === 1050 ? 100 : later;
    const engines = madeUp({ cheap: { settlesAt }, learner: { msAt, learns: true } });
    return { by: finisher(engines, 1800n), ...engines.ms };
  }
  assertEquals(run(Infinity, 0.01).by, "cheap");
  assertEquals(run(1000, 0.01).by, "learner");
  const [lost, usual] = [run(1000, 2), run(Infinity, 2)];
  assertEquals(lost.by, "cheap");
  assert(lost.learner - usual.learner < 500, `the lost trial took ${lost.learner} ms`);
});

Deno.test("an engine that runs out of room hands its last generation to the next", () => {
  const engines = madeUp(
    { cheap: { bytesAt: (generation) => generation * MB }, lean: {} },
    10 * MB,
  );
  assertEquals(finisher(engines, 30n), "lean");
  assertEquals(engines.starts.map(({ name, at }) => [name, at]), [["cheap", 0n], ["lean", 11n]]);
});

Deno.test("all engines together stay within the limit, and then the run ends", () => {
  const growing = { bytesAt: (generation) => generation * MB / 10 };
  const lean = { bytesAt: (generation) => generation * MB / 100, msAt: () => 3, learns: true };
  const chooser = madeUp({ growing, lean }, 1000 * MB).start();
  assertThrows(() => chooser.advance(10n ** 6n, Infinity), Outgrown);
  assert(chooser.generation > 10_000n, `it ended at generation ${chooser.generation}`);
  assert(chooser.bytes <= 1000 * MB, `the engines hold ${chooser.bytes / MB} MB`);
});

Deno.test("a run does not fall back on an engine that would have no room to learn in", () => {
  const growing = { bytesAt: (generation) => generation * MB / 10 };
  const cramped = { bytesAt: (generation) => generation * MB / 40, msAt: () => 3, learns: true };
  const engines = madeUp({ growing, cramped }, 1000 * MB);
  const chooser = engines.start();
  assertThrows(() => chooser.advance(10n ** 6n, Infinity), Outgrown);
  assertEquals(chooser.cells().by, "growing");
});

/** The time that a run expects to need after its first second, as a share of the true time. */
function estimate(msAt, target) {
  const { candidates: [{ kind }], now } = madeUp({ only: { msAt } });
  const run = new TimedRun(kind, kind.start(WORLD, () => Infinity), now);
  while (run.spentMs < 1000) run.advance(target, Infinity);
  let trueMs = 0;
  for (let at = Number(run.engine.generation); at < target; at++) trueMs += msAt(at);
  return run.msUntil(target) / trueMs;
}

Deno.test("a steady run expects the time that it will take", () => {
  assert(Math.abs(estimate(() => 0.1, 1_000_000n) - 1) < 0.01);
});

Deno.test("a run that grows expects far more than its present rate would take", () => {
  // At its present rate alone it would expect a fiftieth of the true time.
  const share = estimate((generation) => generation / 5000, 316_000n);
  assert(share > 0.3 && share < 1.5, `it expects ${share} of the true time`);
});

Deno.test("a run that thins out expects far less than its present rate would take", () => {
  // At its present rate alone it would expect over four times the true time.
  const share = estimate((generation) => 10 / (1 + generation) ** 0.4, 300_000n);
  assert(share > 0.7 && share < 2, `it expects ${share} of the true time`);
});

Deno.test("an engine gets the team only in a run that is long enough to repay it", () => {
  /** The generation at which it got the team, where a generation takes a millisecond. */
  function teamAt(targets) {
    const engines = madeUp({ only: {} });
    const chooser = engines.start();
    chooser.useTeam(new ThreadTeam(() => 2, { minAgeMs: 40, minRunMs: 400 }));
    for (const target of targets) chooser.advance(BigInt(target), Infinity);
    return engines.starts[0].engine.teamAt;
  }
  assertEquals(teamAt([399]), undefined);
  const early = teamAt([5000]);
  assert(early >= 40n && early < 60n, `it came at ${early}`);
  assertEquals(teamAt(Array.from({ length: 500 }, (_, i) => i + 1)), 400n);
});

Deno.test("the team waits for the first trial of an engine that learns", () => {
  const bytesAt = () => 4 * MB;
  const engines = madeUp({
    cheap: { bytesAt },
    learner: { bytesAt, msAt: () => 20, learns: true },
  });
  const chooser = engines.start();
  chooser.useTeam(new ThreadTeam(() => 2, { minAgeMs: 10, minRunMs: 400 }));
  chooser.advance(10n ** 6n, 1000);
  const [{ engine: { teamAt } }, { at: triedAt }] = engines.starts;
  assert(triedAt > 50n && teamAt >= triedAt && teamAt < 400n, `${teamAt} and ${triedAt}`);
});

Deno.test("the world is not copied out of an engine that learns until a trial could follow", () => {
  const bytesAt = () => 0.9 * MB;
  const engines = madeUp({ cheap: { bytesAt }, learner: { bytesAt, learns: true } });
  const chooser = engines.start(10n ** 7n);
  const [{ name, engine }] = engines.starts;
  const [{ cells }, copiedAt] = [engine, []];
  engine.cells = () => (copiedAt.push(engine.generation), cells());
  chooser.advance(10n ** 7n, 400);
  assertEquals(name, "learner");
  assertEquals(copiedAt, [engines.starts[1].at]);
});

Deno.test("an engine on one thread needs a greater lead over one that shares its steps", () => {
  function winner(shares, lead) {
    const learner = { msAt: (generation) => generation < 500 ? 20 : 1 / lead, learns: true };
    const chooser = madeUp({ cheap: { shares }, learner }).start();
    chooser.useTeam(new ThreadTeam(() => 2));
    chooser.advance(20_000n, Infinity);
    return chooser.cells().by;
  }
  assertEquals([winner(false, 2), winner(true, 2), winner(true, 3)], [
    "learner",
    "cheap",
    "learner",
  ]);
});

Deno.test("a large world is timed again before it goes to an engine with a narrow lead", () => {
  /** The machine is three times as slow until the trial starts. */
  function winner(learnerMs) {
    const bytesAt = () => 4 * MB;
    const engines = madeUp({
      cheap: { bytesAt, msAt: () => engines.starts.length > 1 ? 1 : 3 },
      learner: { bytesAt, msAt: () => learnerMs, learns: true },
    });
    const chooser = engines.start();
    chooser.advance(10n ** 6n, 450);
    return chooser.cells().by;
  }
  assertEquals([winner(1.5), winner(0.77)], ["cheap", "learner"]);
});

Deno.test("a narrow lead that becomes clear within the trial spares the second timing", () => {
  const bytesAt = () => 4 * MB;
  const engines = madeUp({
    cheap: { bytesAt },
    learner: { bytesAt, msAt: () => engines.ms.learner < 20 ? 0.5 : 0.01, learns: true },
  });
  assertEquals(finisher(engines, 20_000n), "learner");
  const [cheap, learner] = engines.starts;
  assertEquals(cheap.engine.generation, learner.at);
});

Deno.test("a narrow lead is not lost by running on until the trial is out of room", () => {
  const engines = madeUp({
    cheap: { bytesAt: () => 4 * MB },
    learner: {
      bytesAt: (generation) => {
        const { at = generation } = engines.starts.findLast(({ name }) => name === "learner") ?? {};
        return Math.min(64, 4 + (generation - Number(at)) / 6) * MB;
      },
      msAt: () => 0.4,
      learns: true,
    },
  }, 128 * MB);
  assertEquals(finisher(engines, 200_000n), "learner");
  assertEquals(engines.starts.filter(({ name }) => name === "learner").length, 1);
});

Deno.test("only a long run has its kernels optimised, and only once", () => {
  const engines = madeUp({ only: {} });
  const chooser = engines.start();
  const [{ engine }] = engines.starts;
  chooser.advance(300n, Infinity);
  assertEquals(engine.optimizedAt, undefined);
  chooser.advance(5000n, Infinity);
  assertEquals(engine.optimizedAt.length, 1);
});
