// Picks the engine for a run, and changes it where that pays. Only measured speed decides which takes
// over, never the look of a pattern.
//
// The first engine is the one that is cheapest to start, but for some vast jobs. While much work
// seems to remain, the others are tried now and then on a copy of the world, for a small share of that
// time. One that is faster takes over. If an engine runs out of room, the run falls back on the next
// cheapest. A world that has just settled is very likely to repeat, so the engine that learns then gets
// one trial on a larger share. The usual trials are skipped while that engine is speeding up sharply,
// or while the engine in charge counts a population that is falling fast.
//
// WebAssembly memory is freed only by garbage collection, which may come much later. So the chooser
// keeps the last run of every engine, counts its memory as taken, and has the next run reuse it.
import { MB } from "../../base/bytes.ts";
import { checkInterrupt } from "../../base/interrupt.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Team } from "../../base/team.ts";
import { bytesOf, type Cells } from "../pattern/cells.ts";
import { leafCount, population } from "../pattern/measure.ts";
import { transitionOf } from "../rules/families.ts";
import { formatRule, type RuleAndGrid } from "../rules/rulestring.ts";
import type { World } from "../world.ts";
import { dense } from "./dense/dense.ts";
import { type Allowance, type Engine, type EngineKind, Outgrown, populationOf } from "./engine.ts";
import { hashLife } from "./hashlife/hashlife.ts";
import { range } from "./range/range.ts";
import { segmented } from "./segmented/segmented.ts";
import { tiled } from "./tiled/tiled.ts";

/** An engine, with what the chooser must know of it. */
interface Candidate {
  readonly kind: EngineKind;
  /** The time that its first generation takes for each byte of its size, where the tiled engine's is 1. */
  readonly startCost: number;
  /** Whether it starts slowly and speeds up, so that it needs a long trial. */
  readonly learns: boolean;
}

/** Every engine. */
export const ENGINES: readonly Candidate[] = [
  { kind: dense, startCost: 1 / 4, learns: false },
  { kind: tiled, startCost: 1, learns: false },
  { kind: hashLife, startCost: 16, learns: true },
  { kind: range, startCost: 1, learns: false },
  { kind: segmented({ supports: anySupports, start: chooseEngine }), startCost: 64, learns: false },
];

/** Generating and compiling a kernel costs about as much as loading a world of this size. */
const STARTUP_BYTES = 1 << 16;

/** A job of so many generations is vast. It mostly ends on the engine that learns, and may start on it. */
const VAST_GENERATIONS = 2n ** 20n;
/** A world is large from this size on the engine that is cheapest to start. */
const LARGE_BYTES = MB;
/** A world is taken for a soup if it has more cells than this in each leaf. */
const MAX_SPARSE_CELLS = 32;
/** To start a vast job, the engine that learns needs this multiple of its size free, as it keeps what it fills. */
const VAST_ROOM = 64;

/** The time that an engine takes to compile its kernel and have it optimised. */
const WARM_UP_MS = 6;
/** How fast a world is copied out of one engine and into another. */
const COPY_BYTES_PER_MS = 60_000;
/** The shortest trial costs about so many copies, with the first steps that it takes. */
const COPIES_PER_TRIAL = 3;

/** The most that a trial may take of the time that seems to remain, and so the most that a lost one wastes. */
const TRIAL_TIME_SHARE = 0.04;
/** The same for the trial that is held when the world settles. */
const SETTLED_TRIAL_SHARE = 1 / 2;
/** Until then a slice is at most this long, so that the moment is not missed. */
const UNSETTLED_SLICE_MS = 10;
/** Trials are held each time the run's age has grown by this factor, so a long run has few of them. */
const TRIAL_SPACING = 3;
/**
 * A world whose population has fallen to this share since trials were last due is young debris. Nothing in that
 * repeats yet, and it needs far less time than seems to remain, so a trial would be both long and lost.
 */
const THINNING_SHARE = 0.8;
/** How much faster an engine must be to take over. A smaller lead may be noise in the timing. */
const TAKE_OVER_LEAD = 1.25;
/**
 * The machine's load may have changed since the run was timed, and a large world is slow to be taken back.
 * So a trial with less than this lead goes on, in case its lead grows. If it ends with no more, the run is
 * timed again for this share of its age.
 */
const [CLEAR_LEAD, RETIMING_SHARE] = [4, 1 / 3];
/** A world counts as large there if copying it takes this long. */
const LARGE_COPY_MS = 5 * WARM_UP_MS;
/** A trial with a narrow lead ends once it holds this share of its memory, as one that runs out of room is lost. */
const MAX_DOUBTFUL_FULLNESS = 1 / 2;
/**
 * Under a decision tree, an engine that learns and is level with another at first is far ahead later. So
 * its rate counts for this much more, both when it is on trial and when it is in charge.
 */
const TREE_LEARNER_BONUS = 1.75;
/**
 * A run on several threads is often held up on a busy machine, and would then lose to an engine that uses
 * one and is much slower. So against such an engine its rate counts for this much more.
 */
const TEAM_BONUS = 2;

/**
 * An engine that learns may be tried for this long plus the run's age. The time that seems to remain can
 * be vast, and this keeps a hopeless trial from holding the run up for longer than it has lasted.
 */
const LEARNING_MS = 150;
/** Any other engine is tried only if copying the world takes less than this share of the run's age. */
const COPY_TIME_SHARE = 1 / 8;
/**
 * An engine that learns is given a whole trial once it reaches this fraction of the rate to beat. At half
 * of that it is given a quarter of the time, and so on, so that a hopeless trial ends early.
 */
const PROMISING_RATE = 1 / 3;
/** It is given at least this part of a whole trial, as its first steps say little. */
const MIN_TRIAL_PART = 1 / 8;

/** What copies and idle engines may take beyond the limit, so that a small limit is all for the run. */
const MEMORY_MARGIN = 12 * MB;
/** The part of the free memory that the running engine may fill. The rest is for a copy of its cells. */
const RUN_MEMORY_SHARE = 0.7;
/** The part that an engine on trial may fill. It keeps that memory even if it loses. */
const TRIAL_MEMORY_SHARE = 1 / 3;
/** With less than this multiple of its size, an engine that learns can keep nothing, and only crawls. */
const LEARNING_ROOM = 2;

/** Slices grow with a run's age between these lengths: short to judge it early, long to cost nothing. */
const [MIN_SLICE_MS, MAX_SLICE_MS] = [2, 100];
const SLICE_SHARE = 1 / 4;
/** The rate is measured over this latest share of a run, which evens out noise and still follows change. */
const RATE_WINDOW_SHARE = 1 / 6;
/** A run's first slices pay for its start, so nothing is decided by its rate until it has had this many. */
const MIN_SLICES = 3;
/**
 * A rate that falls by this factor at once is believed only if the next window agrees. Mostly the run was
 * held up, by starting threads or by a busy machine, and a slower engine must not take over for that.
 */
const SUDDEN_FALL = 2;
/** A pattern's area grows at most as the square of the generation, so the time to reach it as the cube. */
const MAX_TIME_EXPONENT = 3;
/** Debris thins out, and the time then rises more slowly than the generation, but hardly below its root. */
const MIN_TIME_EXPONENT = 1 / 2;
/** Any run speeds up at first, as its kernels are optimised. From this age on that is the pattern's doing. */
const WARM_MS = 5 * WARM_UP_MS;

/** From this age on a run has its kernels optimised, which may take an eighth as long. */
const OPTIMIZE_AFTER_MS = 400;

/** The time in milliseconds, as deadlines count it. */
type Clock = () => number;

/** An engine that is run in slices, with a measure of how fast it has been lately. */
export class TimedRun {
  spentMs = 0;
  slices = 0;
  /** Generations a millisecond, in the last finished window. */
  rate = 0;
  /** The most memory that it has held, which is what it still takes from the process. */
  peakBytes: number;
  readonly #now: Clock;
  readonly #first: bigint;
  #windowStart: bigint;
  #windowMs = 0;
  #lastWindowGenerations = 0;
  #lastWindowRate = 0;

  constructor(readonly kind: EngineKind, readonly engine: Engine, now: Clock) {
    this.#now = now;
    this.#first = this.#windowStart = engine.generation;
    this.peakBytes = engine.bytes;
  }

  /**
   * About how long it would take to reach a generation. A growing pattern has been slower lately than
   * on average, and a dying one faster. Either is assumed to go on so, with the time rising as a power of
   * the generation.
   */
  msUntil(target: bigint): number {
    const made = Number(this.engine.generation - this.#first);
    const least = this.spentMs < WARM_MS ? 1 : MIN_TIME_EXPONENT;
    const power = Math.min(MAX_TIME_EXPONENT, Math.max(least, this.timeExponent));
    return made / this.rate / power * ((Number(target - this.#first) / made) ** power - 1);
  }

  /** The p for which its time has grown as generation^p. That is its average rate divided by its latest. */
  get timeExponent(): number {
    return Number(this.engine.generation - this.#first) / this.spentMs / this.rate;
  }

  /** Runs one slice. If the engine runs out of room, returns why. */
  advance(target: bigint, deadline: number): Outgrown | undefined {
    const began = this.#now();
    const maxMs = this.engine.isSettled === false ? UNSETTLED_SLICE_MS : MAX_SLICE_MS;
    const sliceMs = Math.min(maxMs, MIN_SLICE_MS + SLICE_SHARE * this.spentMs);
    try {
      this.engine.advance(target, Math.min(deadline, began + sliceMs));
    } catch (error) {
      if (error instanceof Outgrown) return error;
      throw error;
    } finally {
      this.peakBytes = Math.max(this.peakBytes, this.engine.bytes);
    }
    this.#record(this.#now() - began);
  }

  #record(elapsedMs: number): void {
    this.spentMs += elapsedMs;
    this.slices++;
    this.#windowMs += elapsedMs;
    const made = Number(this.engine.generation - this.#windowStart);
    if (made === 0) {
      // HashLife is in the middle of a step, which is at most twice as long as its last.
      this.rate = Math.min(this.rate, 2 * this.#lastWindowGenerations / this.#windowMs);
    } else if (this.#windowMs >= Math.max(MIN_SLICE_MS, RATE_WINDOW_SHARE * this.spentMs)) {
      const rate = made / this.#windowMs;
      const before = Math.min(this.rate, this.#lastWindowRate);
      this.rate = SUDDEN_FALL * rate < before ? before : rate;
      this.#lastWindowRate = rate;
      this.#lastWindowGenerations = made;
      this.#windowStart = this.engine.generation;
      this.#windowMs = 0;
    }
  }
}

/** About how long an engine of some size takes to start and get up to speed. */
function warmUpMs(size: number): number {
  return WARM_UP_MS + size / COPY_BYTES_PER_MS;
}

function isTree({ rule }: World): boolean {
  return transitionOf(rule).kind === "tree";
}

/** Whether a vast job is better started on the engine that learns than on the cheapest, which has this size. */
function skipsCheapest(world: World, size: number): boolean {
  // Under a decision tree the others are slow to load a large world, and would seldom keep it.
  if (isTree(world)) return size >= LARGE_BYTES;
  // Under a circuit it saves copying the world into the cheapest engine and out again. But that engine is far
  // faster on young debris, so it is skipped only for an open world of middling size that is no soup.
  const { grid, cells } = world;
  return !grid.x && !grid.y && size >= STARTUP_BYTES && size < LARGE_BYTES &&
    population(cells) <= MAX_SPARSE_CELLS * leafCount(cells);
}

interface Trial {
  readonly run: TimedRun;
  /** How long it may go on, given its rate as a fraction of the rate to beat. */
  readonly limitMs: (relativeRate: number) => number;
  /** The age until which the run in charge is timed again, if this ended with a narrow lead. */
  retimedUntilMs?: number;
}

/** An engine that runs a world on whichever of some others is fastest at the time. */
export class Chooser implements Engine {
  readonly #world: World;
  readonly #limit: Allowance;
  readonly #now: Clock;
  /** The engines that support the world and have not run out of room. */
  #candidates: readonly Candidate[];
  /** The last run of each engine, whether it is in charge, on trial or idle. */
  readonly #runs: Map<EngineKind, TimedRun>;
  /** The size of each engine on the last copy of the world that was taken for trials. */
  readonly #sizes = new Map<EngineKind, number>();
  /** What the engine in charge held when those sizes were taken. */
  #bytesWhenSized = Infinity;
  #run: TimedRun;
  #trials: Trial[] = [];
  /** The run's age: the time spent by the engines in charge, trials aside. */
  #spentMs = 0;
  #nextTrialMs = 0;
  /** About what a copy of the world costs, by its size when it was last measured. */
  #copyMs = 0;
  /** The size of the last copy of the world, which may not be freed yet. */
  #copyBytes = 0;
  /** How long the first engine took to start, which is also about what a change of engine takes. */
  readonly #startMs: number;
  #hasSettled = false;
  /** The population when trials were last due, or at the start, if the engine could count it quickly. */
  #lastPopulation: bigint | undefined;
  #team: Team | undefined;
  /** Whether the engines have been given the team. */
  #isTeamInUse = false;
  /** The last engine that was asked to optimise its kernels. */
  #optimized: Engine | undefined;
  /** Whether the engine in charge gave the team work in its last slice. */
  #isSharing = false;

  /** The engines of a `discarded` chooser become this one's idle engines, so that their memory is reused. */
  constructor(
    world: World,
    limit: Allowance,
    candidates: readonly Candidate[],
    now: Clock,
    discarded?: Chooser,
    generations: bigint = 0n,
  ) {
    this.#runs = new Map(discarded && discarded.#runs);
    this.#world = world;
    this.#limit = limit;
    this.#now = now;
    this.#candidates = candidates.filter(({ kind }) => kind.supports(world));
    if (this.#candidates.length === 0) {
      const hint = world.rule.fillsEmptySpace ? ": it needs a grid with edges all round" : "";
      throw new Refusal(`No engine can run the rule ${formatRule(world.rule, world.grid)}${hint}`);
    }
    const began = now();
    this.#run = this.#startCheapest(this.#candidates, world, new Outgrown(), generations);
    this.#startMs = now() - began;
    this.#lastPopulation = this.#run.engine.population?.();
  }

  get generation(): bigint {
    return this.#run.engine.generation;
  }

  get bytes(): number {
    let bytes = 0;
    for (const { peakBytes } of this.#runs.values()) bytes += peakBytes;
    return bytes;
  }

  cells(): Cells {
    return this.#run.engine.cells();
  }

  population(): bigint {
    return populationOf(this.#run.engine);
  }

  useTeam(team: Team): void {
    this.#team = team;
  }

  advance(target: bigint, deadline: number): void {
    do {
      checkInterrupt();
      const [trial] = this.#trials;
      if (trial && this.#spentMs >= (trial.retimedUntilMs ?? 0)) {
        this.#advanceTrial(trial, target, deadline);
      } else this.#advanceRun(target, deadline);
    } while (this.generation < target && this.#now() < deadline);
  }

  #advanceRun(target: bigint, deadline: number): void {
    this.#optimizeIfDue();
    this.#useTeamIfDue(target);
    const before = this.#run.spentMs;
    const rounds = this.#team?.rounds;
    const failure = this.#run.advance(target, deadline);
    this.#isSharing = this.#team?.rounds !== rounds;
    this.#spentMs += this.#run.spentMs - before;
    if (failure) return this.#fallBack(failure);
    if (this.generation === target || this.#run.slices < MIN_SLICES || this.#trials.length > 0) {
      return;
    }
    if (this.#run.engine.isSettled && !this.#hasSettled) this.#planSettledTrial(target);
    if (this.#trials.length === 0 && this.#spentMs >= this.#nextTrialMs) this.#planTrials(target);
  }

  #optimizeIfDue(): void {
    const { engine } = this.#run;
    if (this.#spentMs < OPTIMIZE_AFTER_MS || this.#optimized === engine) return;
    this.#optimized = engine;
    engine.optimize?.();
  }

  #useTeamIfDue(target: bigint): void {
    if (!this.#team || this.#isTeamInUse) return;
    // This is decided so early that a rising rate shows only the kernels being optimised, not a trend.
    const { slices, rate } = this.#run;
    const leftMs = slices < MIN_SLICES || rate === 0 ? 0 : Number(target - this.generation) / rate;
    // An engine that learns has no use for threads. It may win its first trial, and under a decision tree any.
    const awaitsTrial = this.#sizes.size === 0 && this.#affordsTrial(leftMs) &&
      !this.#isThinning(this.#run.engine.population?.());
    const mayChange = (awaitsTrial || isTree(this.#world)) &&
      this.#candidates.some(({ learns }) => learns);
    this.#isTeamInUse = this.#team.repaysRun(this.#spentMs, mayChange ? 0 : leftMs);
    if (this.#isTeamInUse) this.#run.engine.useTeam?.(this.#team);
  }

  #fallBack(failure: Outgrown): void {
    this.#trials = [];
    this.#candidates = this.#candidates.filter(({ kind }) => kind !== this.#run.kind);
    // A copy of the world would be the peak of the run's memory, so none is made without hope.
    const growth = this.#run.peakBytes / this.#bytesWhenSized;
    const hopeful = this.#candidates.filter(({ kind, learns }) =>
      (this.#sizes.get(kind) ?? 0) * (learns ? growth * LEARNING_ROOM : 1) <=
        this.#allowance(kind, RUN_MEMORY_SHARE)
    );
    if (hopeful.length === 0) throw failure;
    this.#run = this.#startCheapest(hopeful, this.#snapshot(), failure);
  }

  /** Whether so much time is left that the shortest trial is worth holding. NaN, for no estimate, is not. */
  #affordsTrial(leftMs: number): boolean {
    return TRIAL_TIME_SHARE * leftMs > WARM_UP_MS + COPIES_PER_TRIAL * (this.#copyMs - WARM_UP_MS);
  }

  /** `count` is the population now, if the engine can count it quickly. */
  #isThinning(count: bigint | undefined): boolean {
    if (count === undefined || this.#lastPopulation === undefined) return false;
    return count < THINNING_SHARE * Number(this.#lastPopulation);
  }

  #planTrials(target: bigint): void {
    this.#nextTrialMs = TRIAL_SPACING * this.#spentMs;
    const leftMs = this.#run.msUntil(target);
    const count = this.#run.engine.population?.();
    const isThinning = this.#isThinning(count);
    this.#lastPopulation = count;
    if (!this.#affordsTrial(leftMs) || isThinning || this.#candidates.length === 1) return;
    const shareMs = TRIAL_TIME_SHARE * leftMs;
    const maxCopyMs = WARM_UP_MS + COPY_TIME_SHARE * this.#spentMs;
    if (this.#learns(this.#run.kind)) {
      // The other engines are sized on a copy, which is itself too slow for a trial of theirs as yet.
      if (this.#copyMs >= maxCopyMs) return;
      // It is speeding up by more than thinning debris explains, so it is learning and will soon be far ahead.
      if (this.#run.spentMs >= WARM_MS && this.#run.timeExponent < MIN_TIME_EXPONENT) return;
    }
    const world = this.#snapshot();
    this.#copyMs = warmUpMs(this.#run.kind.size(world));
    this.#bytesWhenSized = Math.max(1, this.#run.peakBytes);
    for (const { kind, learns } of this.#candidates) {
      if (kind === this.#run.kind) continue;
      const size = kind.size(world);
      this.#sizes.set(kind, size);
      const maxMs = Math.min(shareMs, learns ? LEARNING_MS + this.#spentMs : maxCopyMs);
      if (warmUpMs(size) >= maxMs || size > this.#allowance(kind, TRIAL_MEMORY_SHARE)) continue;
      const limitMs = (relativeRate: number): number => {
        const earnedMs = shareMs * Math.max(MIN_TRIAL_PART, (relativeRate / PROMISING_RATE) ** 2);
        return Math.max(warmUpMs(size), learns ? Math.min(maxMs, earnedMs) : 0);
      };
      this.#trials.push({ run: this.#start(kind, world), limitMs });
    }
  }

  #planSettledTrial(target: bigint): void {
    const shareMs = SETTLED_TRIAL_SHARE * this.#run.msUntil(target);
    const learner = this.#candidates.find(({ learns }) => learns)?.kind;
    if (!learner || !(shareMs > Math.max(WARM_UP_MS, this.#startMs))) return;
    this.#hasSettled = true;
    const world = this.#snapshot();
    if (learner.size(world) > this.#allowance(learner, TRIAL_MEMORY_SHARE)) return;
    const limitMs = Math.min(shareMs, LEARNING_MS + this.#spentMs);
    this.#trials.push({ run: this.#start(learner, world), limitMs: () => limitMs });
  }

  #learns(kind: EngineKind): boolean {
    return this.#candidates.some((candidate) => candidate.learns && candidate.kind === kind);
  }

  /** The rate by which a run is judged. */
  #merit({ kind, rate }: TimedRun): number {
    return this.#learns(kind) && isTree(this.#world) ? TREE_LEARNER_BONUS * rate : rate;
  }

  #advanceTrial(trial: Trial, target: bigint, deadline: number): void {
    const { run, limitMs } = trial;
    // A trial that an earlier call left unfinished may be past this call's target.
    const failed = run.engine.generation > target || run.advance(target, deadline) !== undefined;
    const bonus = this.#isSharing && !run.engine.useTeam ? TEAM_BONUS : 1;
    const relativeRate = this.#merit(run) / (bonus * this.#merit(this.#run)) || 0;
    const isDone = run.engine.generation === target;
    const leads = !failed && (isDone || relativeRate > TAKE_OVER_LEAD);
    const isDoubtful = !isDone && relativeRate < CLEAR_LEAD && this.#copyMs > LARGE_COPY_MS &&
      !isTree(this.#world) && trial.retimedUntilMs === undefined;
    if (leads && !isDoubtful) {
      this.#run = run;
      this.#trials = [];
      return;
    }
    const isOver = failed || run.spentMs > limitMs(relativeRate);
    const isCramped =
      run.engine.bytes > MAX_DOUBTFUL_FULLNESS * this.#allowance(run.kind, TRIAL_MEMORY_SHARE);
    if (leads && (isOver || isCramped)) trial.retimedUntilMs = (1 + RETIMING_SHARE) * this.#spentMs;
    else if (isOver) this.#trials.shift();
  }

  /** Throws `failure` if no engine has room for the world. */
  #startCheapest(
    among: readonly Candidate[],
    world: World,
    failure: Outgrown,
    generations: bigint = 0n,
  ): TimedRun {
    const fitting = among
      .map(({ kind, startCost, learns }) => {
        const size = kind.size(world);
        return { kind, learns, size, cost: (size + STARTUP_BYTES) * startCost };
      })
      .filter(({ kind, size }) => size <= this.#allowance(kind, RUN_MEMORY_SHARE))
      .sort((a, b) => a.cost - b.cost);
    if (fitting.length === 0) throw failure;
    const startsOnLearner = generations >= VAST_GENERATIONS &&
      skipsCheapest(world, fitting[0].size);
    const first =
      fitting.find(({ kind, learns, size }) =>
        startsOnLearner && learns && VAST_ROOM * size <= this.#allowance(kind, RUN_MEMORY_SHARE)
      ) ?? fitting[0];
    this.#copyMs = warmUpMs(first.size);
    this.#nextTrialMs = this.#spentMs + this.#copyMs;
    return this.#start(first.kind, world);
  }

  #start(kind: EngineKind, world: World): TimedRun {
    const allowance = (): number =>
      this.#allowance(kind, kind === this.#run.kind ? RUN_MEMORY_SHARE : TRIAL_MEMORY_SHARE);
    const last = this.#runs.get(kind);
    const run = new TimedRun(kind, kind.start(world, allowance, last?.engine), this.#now);
    run.peakBytes = Math.max(run.peakBytes, last?.peakBytes ?? 0);
    this.#runs.set(kind, run);
    // An engine on trial gets the team too, or it could not match the one in charge.
    if (this.#isTeamInUse) run.engine.useTeam?.(this.#team!);
    return run;
  }

  /** The bytes that an engine may hold: a share of what the other engines and the copies of the world leave. */
  #allowance(kind: EngineKind, share: number): number {
    const limit = this.#limit();
    const copies = bytesOf(this.#world.cells) + this.#copyBytes;
    const others = this.bytes - (this.#runs.get(kind)?.peakBytes ?? 0);
    return Math.min(limit, share * (limit + MEMORY_MARGIN - copies - others));
  }

  #snapshot(): World {
    const cells = this.cells();
    this.#copyBytes = bytesOf(cells);
    return { ...this.#world, cells, generation: this.generation };
  }
}

function anySupports(ruleAndGrid: RuleAndGrid): boolean {
  return ENGINES.some(({ kind }) => kind.supports(ruleAndGrid));
}

/**
 * Starts a world on the best of all engines. Refuses a rule and grid that none of them supports.
 * `generations` says how far it is about to be run, if that is known.
 */
export function chooseEngine(
  world: World,
  allowance: Allowance,
  discarded?: Engine,
  generations?: bigint,
): Engine {
  const now = (): number => performance.now();
  return new Chooser(world, allowance, ENGINES, now, discarded as Chooser | undefined, generations);
}
