import { population } from "../cells/measure.ts";
import type { World } from "../world.ts";
import { type Analysis, describeOutcome, filmOf } from "./analyze.ts";
import { findClusters } from "./clusters.ts";
import { type CensusObject, countObjects } from "./objects.ts";
import { isSpontaneous, survey } from "./parts.ts";
import { type Outcome, search } from "./search.ts";
import { type AnalysisOptions, Timeline } from "./timeline.ts";

export type { CensusObject } from "./objects.ts";

/** What a world leaves behind. Plain data. */
export interface Census {
  /** The same as `analyze` gives. */
  readonly analysis: Analysis;
  /** The commonest first. */
  readonly objects: readonly CensusObject[];
  /**
   * Present if the objects are not known to last: they are those that repeated by themselves `at` so
   * many generations on, beside `restless` cells that did not.
   */
  readonly provisional?: { readonly at: bigint; readonly restless: bigint };
}

/** The generations for which a world that has not come to rest is watched for objects. */
const PROVISIONAL_WINDOW = 120;

function countLasting(timeline: Timeline, outcome: Outcome): CensusObject[] | undefined {
  if (outcome.kind === "growing" || outcome.kind === "unknown") return undefined;
  if (outcome.proof) return countObjects(timeline, outcome.proof.parts, outcome.proof.time);
  if (outcome.kind !== "cycle") return undefined;
  const film = filmOf(timeline, outcome.start, outcome.period);
  if (!film) return undefined;
  const loop = { period: film.length - 1, dx: Number(outcome.dx), dy: Number(outcome.dy) };
  const clusters = findClusters(film, timeline.seams, loop);
  return countObjects(timeline, clusters.map((film) => ({ ...loop, film })), outcome.start);
}

function countProvisionally(timeline: Timeline): Omit<Census, "analysis"> {
  const { time: at, cells } = timeline.now;
  const window = Math.min(PROVISIONAL_WINDOW, timeline.listable(cells) - 1);
  if (window < 1 || isSpontaneous(timeline.rule)) {
    return { objects: [], provisional: { at, restless: population(cells) } };
  }
  const { parts, restless } = survey(timeline, at, window);
  return {
    objects: countObjects(timeline, parts, at),
    provisional: { at, restless: BigInt(restless) },
  };
}

/** Runs a world as `analyze` does, and counts the objects that remain, escaping ships included. */
export function census(world: World, options: AnalysisOptions = {}): Census {
  const timeline = new Timeline(world, options);
  const outcome = search(timeline);
  const analysis = describeOutcome(timeline, outcome, world.generation);
  const objects = countLasting(timeline, outcome);
  return objects ? { analysis, objects } : { analysis, ...countProvisionally(timeline) };
}
