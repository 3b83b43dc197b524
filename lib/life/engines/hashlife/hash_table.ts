// The hash table that keeps each of HashLife's nodes once.
//
// It uses open addressing with linear probing. A hash's low bits choose a bucket of slots to start from.
// Its high bits are kept in the slot above the node's number, as a tag, so that a look-up seldom fetches a
// node other than the one it wants. The highest bit tells leaves from branches.
import { type Code, HASH_MULTIPLIERS, i32, i32x4, shuffle, v128 } from "../codegen/instructions.ts";
import { recordsIn } from "../codegen/memory.ts";
import type { WasmFunction, WasmModule } from "../codegen/module.ts";
import { BRANCH_WORDS, BRANCHES, CANDIDATES, HASHES, KEYS, MAX_KEYS, TABLE } from "./layout.ts";
import { List, prefetch, setVariable, variable } from "./lists.ts";

/** A bucket is one vector, and so lies in one cache line. */
const BUCKET_SLOTS = 4;

/** The words of a branch. */
export const { field, setField } = recordsIn(BRANCHES, BRANCH_WORDS);

export function quartersOf(code: WasmFunction, branch: Code): Code[] {
  return [0, 1, 2, 3].map((quarter) => code.let(field(branch, quarter)));
}

/** A branch's quarters as one vector, which is its key. */
export function keyOf(branch: Code): Code {
  return v128.load(i32.times(branch, 4 * BRANCH_WORDS), 0, BRANCHES);
}

/** Reads both ends of a branch, which may lie in two cache lines. */
export function touchBranch(branch: Code): Code {
  return i32.or(field(branch, 0), field(branch, BRANCH_WORDS - 1));
}

/** Combines a vector's four words into one. */
function fold(code: WasmFunction, combine: (a: Code, b: Code) => Code, vector: Code): Code {
  const words = code.local("v128", vector);
  for (const lanes of [[2, 3, 0, 1], [1, 0, 3, 2]]) {
    words.set(combine(words.get, shuffle(words.get, words.get, lanes)));
  }
  return code.let(i32x4.extractLane(words.get, 0));
}

/** Gives the code for a vector's hash, of 31 bits. */
type Hasher = (vector: Code) => Code;

/** V8 builds a constant where it stands, so call this outside any loop. */
function hasher(code: WasmFunction): Hasher {
  const multipliers = code.local("v128", v128.const(HASH_MULTIPLIERS)).get;
  return (vector) => {
    const sum = fold(code, i32x4.add, i32x4.mul(vector, multipliers));
    return code.let(i32.shrU(i32.xor(sum, i32.shrU(sum, i32.const(15))), i32.const(1)));
  };
}

function entryAt(slot: Code): Code {
  return i32.load(i32.times(slot, 4), 0, TABLE);
}

function tagOf(hash: Code, mask: Code): Code {
  return i32.sub(hash, i32.and(hash, mask));
}

/** Not 0 unless a branch has just this key. */
function differs(branch: Code, key: Code): Code {
  return v128.anyTrue(v128.xor(keyOf(branch), key));
}

/** Emits the probes for a hash: `onTagged` for each entry that may match, until a slot is free. */
function probe(
  code: WasmFunction,
  hash: Code,
  onTagged: (index: Code) => void,
  newIndex: Code,
): void {
  const mask = code.let(variable("mask"));
  const slot = code.local("i32", i32.sub(i32.and(hash, i32.const(-BUCKET_SLOTS)), i32.const(1)));
  code.doWhile(() => {
    slot.set(i32.and(i32.add(slot.get, i32.const(1)), mask));
    const entry = code.let(entryAt(slot.get));
    const isTagged = i32.eqz(i32.ltU(mask, i32.xor(entry, hash)));
    code.if(isTagged, () => onTagged(code.let(i32.and(entry, mask))));
    return entry;
  });
  code.emit(i32.store(i32.times(slot.get, 4), 0, i32.add(tagOf(hash, mask), newIndex), TABLE));
}

/** Lists the hashes of some look-ups, and fetches their buckets. */
function fetchBuckets(code: WasmFunction, count: Code, hashOf: (lookUp: Code) => Code): List {
  const hashes = List.at(HASHES);
  const bucketMask = code.let(i32.and(variable("mask"), i32.const(-BUCKET_SLOTS)));
  code.repeat(count, (lookUp) => code.emit(hashes.after(code, lookUp).set(hashOf(lookUp))));
  prefetch(code, hashes, count, (hash) => entryAt(i32.and(hash, bucketMask)));
  return hashes;
}

/**
 * Readies some look-ups. It fetches all their buckets, and then their candidates: the node in each bucket
 * that has the right tag, or else 0. So it waits for memory twice in all, not twice for each.
 */
function fetchCandidates(
  code: WasmFunction,
  count: Code,
  hashOf: (lookUp: Code) => Code,
  touch: (candidate: Code) => Code,
): List {
  const [hashes, candidates] = [fetchBuckets(code, count, hashOf), List.at(CANDIDATES)];
  const mask = code.let(variable("mask"));
  const bucketMask = code.let(i32.and(mask, i32.const(-BUCKET_SLOTS)));
  code.emit(candidates.after(code, count).setVectors([v128.const([0, 0, 0, 0])]));
  code.repeat(count, (lookUp) => {
    const hash = code.let(hashes.after(code, lookUp).get());
    const bucket = v128.load(i32.times(i32.and(hash, bucketMask), 4), 0, TABLE);
    // Without the tag, an entry that had it is a node's number, and any other is more than the mask.
    const least = fold(code, i32x4.minU, v128.xor(bucket, i32x4.splat(tagOf(hash, mask))));
    const candidate = i32.select(i32.const(0), least, i32.ltU(mask, least));
    code.emit(candidates.after(code, lookUp).set(candidate));
  });
  prefetch(code, candidates, count, touch);
  return candidates;
}

/** The functions that find a node, or make it if it is new. A draft is a record past the last leaf. */
export class NodeTable {
  /** `branch(nw, ne, sw, se)`. */
  readonly branch: WasmFunction;
  /** `leaf(index)`, for the rows of a draft. */
  readonly leaf: WasmFunction;
  /** `branches(count, list)` writes the branches of the first so many `KEYS` to the list at an address. */
  readonly branches: WasmFunction;
  /** `leaves(count, list)` does the same for the first so many drafts. */
  readonly leaves: WasmFunction;
  readonly #leafBytes: number;

  constructor(module: WasmModule, leafWords: number) {
    this.#leafBytes = 4 * leafWords;
    this.branch = this.#writeBranch(module.add("branch", 4));
    this.leaf = this.#writeLeaf(module.add("leaf", 1));
    this.branches = this.#writeBranches(module.add("branches", 2));
    this.leaves = this.#writeLeaves(module.add("leaves", 2));
    this.#writeEnter(
      module.add("enterBranches", 2),
      (code, index) => hasher(code)(keyOf(index)),
    );
    this.#writeEnter(
      module.add("enterLeaves", 2),
      (code, index) => this.#hashLeaf(code, this.#rows(index)),
    );
  }

  /** The address of a leaf, given its number. */
  leafAddress(leaf: Code): Code {
    return i32.times(leaf, -this.#leafBytes);
  }

  /** The address of a draft, counted from the first. */
  draftAddress(draft: Code): Code {
    return i32.times(i32.add(variable("leafCount"), draft), this.#leafBytes);
  }

  #rows(index: Code): Code[] {
    return Array.from(
      { length: this.#leafBytes / 16 },
      (_, i) => v128.load(i32.times(index, this.#leafBytes), 16 * i),
    );
  }

  #hashLeaf(code: WasmFunction, rows: readonly Code[]): Code {
    const lanes = code.local("v128", v128.const([0, 0, 0, 0]));
    for (const vector of rows) {
      lanes.set(i32x4.mul(v128.xor(lanes.get, vector), v128.const(HASH_MULTIPLIERS)));
      lanes.set(v128.xor(lanes.get, i32x4.shrU(lanes.get, i32.const(15))));
    }
    const hash = hasher(code)(lanes.get);
    return code.let(i32.or(hash, i32.const(1 << 31)));
  }

  #writeBranch(code: WasmFunction): WasmFunction {
    const quarters = code.parameters.map(({ get }) => get);
    code.if(i32.or(...quarters), () => {
      const next = code.let(variable("branchCount"));
      const key = code.local("v128", i32x4.of(quarters)).get;
      const check = (branch: Code): void =>
        code.if(i32.eqz(differs(branch, key)), () => code.return(branch));
      probe(code, hasher(code)(key), check, next);
      code.emit(v128.store(i32.times(next, 4 * BRANCH_WORDS), 0, key, BRANCHES));
      code.emit(setVariable("branchCount", i32.add(next, i32.const(1))));
      code.return(next);
    });
    return code;
  }

  #writeLeaf(code: WasmFunction): WasmFunction {
    const next = code.let(variable("leafCount"));
    const rows = this.#rows(code.parameters[0].get).map((vector) => code.local("v128", vector).get);
    const anyOf = (vectors: Code[]): Code => v128.anyTrue(vectors.reduce((a, b) => v128.or(a, b)));
    code.if(anyOf(rows), () => {
      const check = (index: Code): void => {
        const other = anyOf(this.#rows(index).map((vector, i) => v128.xor(vector, rows[i])));
        code.if(i32.eqz(other), () => code.return(i32.times(index, -1)));
      };
      probe(code, this.#hashLeaf(code, rows), check, next);
      code.emit(
        rows.map((vector, i) => v128.store(i32.times(next, this.#leafBytes), 16 * i, vector)),
      );
      code.emit(setVariable("leafCount", i32.add(next, i32.const(1))));
      code.return(i32.times(next, -1));
    });
    return code;
  }

  #writeBranches(code: WasmFunction): WasmFunction {
    const [count, list] = code.parameters.map(({ get }) => get);
    const keyAt = (lookUp: Code): List => List.at(KEYS).after(code, lookUp, 4);
    const hash = hasher(code);
    const hashOf = (lookUp: Code): Code => hash(keyAt(lookUp).vector());
    const candidates = fetchCandidates(code, count, hashOf, touchBranch);
    code.repeat(count, (lookUp) => {
      const key = keyAt(lookUp);
      const branch = code.local("i32", candidates.after(code, lookUp).get());
      code.if(
        differs(branch.get, key.vector()),
        () => branch.set(this.branch.call(...key.words(4))),
      );
      code.emit(new List(list).after(code, lookUp).set(branch.get));
    });
    return code;
  }

  #writeLeaves(code: WasmFunction): WasmFunction {
    const [count, list] = code.parameters.map(({ get }) => get);
    const first = code.let(variable("leafCount"));
    const hashOf = (draft: Code): Code => this.#hashLeaf(code, this.#rows(i32.add(first, draft)));
    fetchCandidates(code, count, hashOf, (index) => i32.load(i32.times(index, this.#leafBytes), 0));
    // A new leaf takes the place of its own draft or of an earlier one, never of one that is still to come.
    code.repeat(
      count,
      (draft) =>
        code.emit(new List(list).after(code, draft).set(this.leaf.call(i32.add(first, draft)))),
    );
    return code;
  }

  /** `enter(from, to)` enters the records in that range, which is not empty, in a new table. */
  #writeEnter(code: WasmFunction, hashOf: (code: WasmFunction, index: Code) => Code): void {
    const [from, to] = code.parameters.map(({ get }) => get);
    code.loop(from, to, MAX_KEYS, (first) => {
      const left = code.let(i32.sub(to, first));
      const count = code.let(
        i32.select(left, i32.const(MAX_KEYS), i32.ltU(left, i32.const(MAX_KEYS))),
      );
      const hashes = fetchBuckets(code, count, (i) => hashOf(code, i32.add(first, i)));
      code.repeat(
        count,
        (i) => probe(code, code.let(hashes.after(code, i).get()), () => {}, i32.add(first, i)),
      );
    });
  }
}
