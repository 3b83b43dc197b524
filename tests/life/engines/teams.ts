// Teams that take on the smallest world, for the engines' tests.
import { ThreadTeam } from "../../../lib/platform/threads/team.ts";

const NEVER_SET = new Int32Array(new SharedArrayBuffer(4));

/** Sleeps until a condition holds, or for so long at most. Gives whether it holds. */
export function sleepUntil(condition, ms) {
  for (const end = performance.now() + ms; !condition() && performance.now() < end;) {
    Atomics.wait(NEVER_SET, 0, 0, 0.05);
  }
  return condition();
}

/**
 * A team that shares out any round. Portions as small as a test's are over before a helper wakes, so after
 * `insist` the caller holds back in its first portion until helpers have run one, unless none is left.
 */
export class EagerTeam extends ThreadTeam {
  /** The rounds so far that had a portion for a helper. */
  sharedRounds = 0;
  #insists = false;
  #held = new WeakMap();
  #helpedBefore = 0;

  constructor(threads, tuning) {
    const atOnce = { minRunMs: 0, minRoundMicroseconds: 0, workPerStart: 0 };
    super(() => threads, { ...atOnce, alonePerLoss: 0, idleMs: 20_000, ...tuning });
  }

  insist() {
    this.#insists = true;
  }

  run(round) {
    const { work } = round;
    if (round.portions > 1) this.sharedRounds++;
    this.#helpedBefore = this.portionsHelped;
    // The team knows work by its identity, so each is wrapped once.
    if (!this.#held.has(work)) {
      const kernel = (portion, portions, ...rest) => {
        if (this.#insists && portions > 1 && this.helpers > 0) {
          this.#insists = false;
          sleepUntil(() => this.portionsHelped > this.#helpedBefore, 10_000);
        }
        return work.kernel(portion, portions, ...rest);
      };
      this.#held.set(work, { ...work, kernel });
    }
    return super.run({ ...round, work: this.#held.get(work) });
  }
}
