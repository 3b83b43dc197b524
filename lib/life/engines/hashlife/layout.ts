// How HashLife's nodes lie in memory, for both its kernel and the code around that.
//
// Branches have positive numbers and leaves negative ones, and 0 is empty at every level. Each kind has
// a memory of its own, in which a record's place follows from its number. A third is the hash table. The
// fourth holds the kernel's work: its variables, its look-ups, and a frame for each level.
import { LEAF_LEVEL, planesFor } from "../../pattern/cells.ts";
import { transitionOf } from "../../rules/families.ts";
import type { Rule } from "../../rules/rule.ts";

export const [LEAVES, BRANCHES, TABLE, WORK] = [0, 1, 2, 3];

/** A plane of a leaf is 16 rows of 16 bits, as in `Cells`. */
export const LEAF_PLANE_WORDS = 8;

/**
 * A leaf of bytes is 4 x 4 states, row by row. Where there is a mask, as many bytes follow, which are 255
 * on the grid and 0 off it.
 */
export const BYTE_LEAF_LEVEL = 2;
export const BYTE_LEAF_SIDE = 1 << BYTE_LEAF_LEVEL;
export const BYTE_LEAF_CELLS = BYTE_LEAF_SIDE ** 2;

/** What a rule's leaves are like. */
export interface LeafForm {
  readonly holds: "planes" | "bytes";
  readonly level: number;
  readonly words: number;
}

/**
 * A circuit decides 128 cells at once, so it is quicker to work a large leaf out than to look its parts
 * up. A decision tree decides four, so its leaves are small, and all that is larger is memoized.
 */
export function leafFormOf(rule: Rule, masked: boolean): LeafForm {
  if (transitionOf(rule).kind === "tree") {
    return { holds: "bytes", level: BYTE_LEAF_LEVEL, words: (1 + +masked) * BYTE_LEAF_CELLS / 4 };
  }
  const planes = planesFor(rule.states.length) + +masked;
  return { holds: "planes", level: LEAF_LEVEL, words: planes * LEAF_PLANE_WORDS };
}

/** A branch's words: four quarters, its memoized result, and the kind of step that gave it. */
export const [RESULT, RESULT_KIND, BRANCH_WORDS] = [4, 5, 6];

/** The kind of a node's longest step. Kind 0 means no result, and each shorter step has a higher kind. */
export const FULL_STEP = 1;

/** The words at the start of the work memory. The counts include the empty node. */
export const VARIABLES = {
  leafCount: 0,
  branchCount: 1,
  /** One less than the slots of the hash table. */
  mask: 2,
  /** A step is 2^exponent generations. */
  exponent: 3,
  /** The parity of its first generation, where the rule alternates. */
  odd: 4,
  /** The count of all nodes at which the kernel calls back. It is lowered by one for each result. */
  callbackAt: 5,
  /** Takes what is loaded only to have it in the cache, as WebAssembly drops a load that is not used. */
  prefetched: 6,
} as const;

/** The most levels that a step goes through. */
export const MAX_LEVELS = 2048;

/**
 * The most nodes that are advanced together. A larger batch is no faster, as few get so full. It is a
 * multiple of 4, since lists are read by the vector.
 */
export const BATCH = 32;

/** The most nodes that are looked up together: nine for each node of a batch. */
export const MAX_KEYS = 9 * BATCH;

/** The words at which those look-ups have their keys, if they are branches, their hashes and their candidates. */
export const KEYS = 8, HASHES = KEYS + 4 * MAX_KEYS, CANDIDATES = HASHES + MAX_KEYS;

/**
 * The word at which the frames start. No node has level 0, so that frame lists single nodes: the one that
 * the store asks for, or the root of the step under way.
 */
export const FRAMES = CANDIDATES + MAX_KEYS;

/** The words at which a frame has its lists: the level's batch, and the nine and the four squares of each node. */
export const LISTS = { batch: 0, nine: BATCH, four: 10 * BATCH } as const;
export const FRAME_WORDS = 14 * BATCH;

/** The kernel calls back after about so many new nodes or results. */
export const WORK_PER_CALLBACK = 4096;

/** It looks only between the stages of a batch, so there must be room for a stage's nodes besides. */
export const SPARE_NODES = WORK_PER_CALLBACK + MAX_KEYS;
