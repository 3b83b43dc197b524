// The hash table that keeps each of HashLife's nodes once.
//
// It uses open addressing with linear probing. A hash's low bits choose a bucket of slots to start from.
// Its high bits are kept in the slot above the node's number, as a tag, so that a look-up seldom fetches a
// node other than the one it wants. The highest bit tells leaves from branches.
//
// Look-ups come in lists, and go through three short loops, four at a time: the first fetches their
// buckets, the second picks a candidate from each, and the third fetches those. So a list waits for memory
// twice in all, not twice for each look-up. A branch is then probed for slot by slot only if its candidate
// is wrong. Leaves are far fewer, and always are.
import { type Code, HASH_MULTIPLIERS, i32, i32x4, shuffle, v128 } from "../codegen/instructions.ts";
import { recordsIn } from "../codegen/memory.ts";
import type { WasmFunction, WasmModule } from "../codegen/module.ts";
import {
  BRANCH_WORDS,
  BRANCHES,
  CANDIDATES,
  HASHES,
  KEYS,
  LEAVES,
  MAX_KEYS,
  TABLE,
} from "./layout.ts";
import {
  eachFour,
  eachLane,
  forEachWhere,
  lanesOf,
  List,
  prefetch,
  setVariable,
  variable,
} from "./lists.ts";

/** A bucket is two vectors, and lies in one cache line. Few nodes then overflow to the next. */
const BUCKET_SLOTS = 8;

/** What differs between leaves and branches here. */
interface NodeKind {
  readonly memory: number;
  readonly recordBytes: number;
  /** The bytes at a record's start that make the node what it is. */
  readonly keyBytes: number;
  readonly counter: "leafCount" | "branchCount";
  /** The highest bit of its hashes. */
  readonly kindBit: number;
}

const BRANCH_KIND: NodeKind = {
  memory: BRANCHES,
  recordBytes: 4 * BRANCH_WORDS,
  keyBytes: 16,
  counter: "branchCount",
  kindBit: 0,
};

/** The key of the node at an index. */
function vectorsOf({ memory, recordBytes, keyBytes }: NodeKind, index: Code): Code[] {
  return Array.from(
    { length: keyBytes / 16 },
    (_, i) => v128.load(i32.times(index, recordBytes), 16 * i, memory),
  );
}

/** The words of a branch. */
export const { field, setField } = recordsIn(BRANCHES, BRANCH_WORDS);

export function quartersOf(code: WasmFunction, branch: Code): Code[] {
  return [0, 1, 2, 3].map((quarter) => code.let(field(branch, quarter)));
}

/** A branch's quarters as one vector, which is its key. */
export function keyOf(branch: Code): Code {
  return vectorsOf(BRANCH_KIND, branch)[0];
}

/** Reads a branch's last word, which may lie in the cache line after that of its first. */
function touchEnd(branch: Code): Code {
  return field(branch, BRANCH_WORDS - 1);
}

/** Reads both ends of a branch. */
export function touchBranch(branch: Code): Code {
  return i32.or(field(branch, 0), touchEnd(branch));
}

/** The vector whose lanes each combine the four words of one of four vectors. */
function foldFour(
  code: WasmFunction,
  combine: (a: Code, b: Code) => Code,
  vectors: readonly Code[],
): Code {
  const [a, b, c, d] = vectors.map((vector) => code.letVector(vector));
  const fold = (a: Code, b: Code, first: number[], second: number[]): Code =>
    code.letVector(combine(shuffle(a, b, first), shuffle(a, b, second)));
  const toHalves = (a: Code, b: Code): Code => fold(a, b, [0, 4, 1, 5], [2, 6, 3, 7]);
  return fold(toHalves(a, b), toHalves(c, d), [0, 1, 4, 5], [2, 3, 6, 7]);
}

/** Gives the vector of the hashes of four keys, by the number of the first. */
type HashFour = (first: Code) => Code;

/**
 * Hashes the keys that `keyAt` gives by number. V8 builds a constant where it stands, so call this outside
 * any loop.
 */
function hasher(
  code: WasmFunction,
  { kindBit }: NodeKind,
  keyAt: (number: Code) => Code[],
): HashFour {
  const multipliers = code.letVector(v128.const(HASH_MULTIPLIERS));
  const kindBits = code.letVector(v128.const(eachLane(() => kindBit)));
  const stir = (vector: Code): Code => v128.xor(vector, i32x4.shrU(vector, i32.const(15)));
  const multiply = (vector: Code): Code => code.letVector(i32x4.mul(vector, multipliers));
  return (first) => {
    const products = eachLane((lane) => {
      const [head, ...rest] = keyAt(code.let(i32.add(first, i32.const(lane))));
      return rest.reduce((sum, vector) => multiply(v128.xor(stir(sum), vector)), multiply(head));
    });
    return v128.or(i32x4.shrU(stir(foldFour(code, i32x4.add, products)), i32.const(1)), kindBits);
  };
}

function entryAt(slot: Code): Code {
  return i32.load(i32.times(slot, 4), 0, TABLE);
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
  const tag = i32.sub(hash, i32.and(hash, mask));
  code.emit(i32.store(i32.times(slot.get, 4), 0, i32.add(tag, newIndex), TABLE));
}

const hashes = List.at(HASHES);

/** Lists the hashes of so many look-ups, and fetches their buckets. */
function fetchBuckets(code: WasmFunction, count: Code, hashFour: HashFour): void {
  const bucketMask = code.let(i32.and(variable("mask"), i32.const(-BUCKET_SLOTS)));
  eachFour(code, count, (first) => {
    code.emit(hashes.after(code, first).setVectors([hashFour(first)]));
  });
  prefetch(code, hashes, count, (hash) => entryAt(i32.and(hash, bucketMask)));
}

/** Lists the candidate for each listed hash: a node in its bucket that has its tag, or else 0. */
function listCandidates(code: WasmFunction, count: Code, candidates: List): void {
  const mask = code.letVector(i32x4.splat(variable("mask")));
  const bucketMask = code.letVector(v128.and(mask, i32x4.splat(i32.const(-BUCKET_SLOTS))));
  eachFour(code, count, (first) => {
    const four = code.letVector(hashes.after(code, first).vector());
    const tags = code.letVector(v128.andNot(four, mask));
    const buckets = lanesOf(code, i32x4.shl(v128.and(four, bucketMask), i32.const(2)));
    // Without the tag, an entry that had it is a node's number, and any other is more than the mask.
    const untagged = buckets.map((bucket, lane) => {
      const tag = code.letVector(shuffle(tags, tags, eachLane(() => lane)));
      return i32x4.minU(...[16, 0].map((at) => v128.xor(v128.load(bucket, at, TABLE), tag)));
    });
    const least = foldFour(code, i32x4.minU, untagged);
    const isNumber = i32x4.eq(v128.and(least, mask), least);
    code.emit(candidates.after(code, first).setVectors([v128.and(least, isNumber)]));
  });
}

/** `enter(from, to)` enters the records in that range, which is not empty, in a new table. */
function writeEnter(code: WasmFunction, kind: NodeKind): void {
  const hashFour = hasher(code, kind, (index) => vectorsOf(kind, index));
  const [from, to] = code.parameters.map(({ get }) => get);
  code.inParts(from, to, MAX_KEYS, (start, count) => {
    fetchBuckets(code, count, (first) => hashFour(i32.add(start, first)));
    code.repeat(count, (i) => {
      probe(code, code.let(hashes.after(code, i).get()), () => {}, i32.add(start, i));
    });
  });
}

function isAnySet(vectors: readonly Code[]): Code {
  return v128.anyTrue(vectors.reduce((a, b) => v128.or(a, b)));
}

/** Emits a function's body that gives the index of the node with some contents, and makes it if it is new. */
function writeFind(
  code: WasmFunction,
  kind: NodeKind,
  hash: Code,
  contents: readonly Code[],
): void {
  const vectors = contents.map((vector) => code.letVector(vector));
  code.if(isAnySet(vectors), () => {
    const next = code.let(variable(kind.counter));
    function check(index: Code): void {
      const differences = vectorsOf(kind, index).map((vector, i) => v128.xor(vector, vectors[i]));
      code.if(i32.eqz(isAnySet(differences)), () => code.return(index));
    }
    probe(code, hash, check, next);
    const address = i32.times(next, kind.recordBytes);
    code.emit(vectors.map((vector, i) => v128.store(address, 16 * i, vector, kind.memory)));
    code.emit(setVariable(kind.counter, i32.add(next, i32.const(1))));
    code.return(next);
  });
}

/** The keys of the look-ups from one on. */
export function keysFrom(code: WasmFunction, lookUp: Code): List {
  return List.at(KEYS).after(code, lookUp, 4);
}

function writeBranches(module: WasmModule): WasmFunction {
  const find = module.add("findBranch", 2);
  const [lookUp, hash] = find.parameters.map(({ get }) => get);
  writeFind(find, BRANCH_KIND, hash, [keysFrom(find, lookUp).vector()]);

  const code = module.add("branches", 2);
  const [count, address] = code.parameters.map(({ get }) => get);
  const list = new List(address);
  const read = code.local("i32", i32.const(0));
  function areWrong(first: Code): Code {
    const [keys, candidates] = [keysFrom(code, first), list.after(code, first).lanes(code)];
    read.set(i32.or(read.get, ...candidates.map(touchEnd)));
    const differences = candidates.map((branch, i) => v128.xor(keyOf(branch), keys.vector(i)));
    return i32x4.ne(foldFour(code, v128.or, differences), v128.const([0, 0, 0, 0]));
  }
  fetchBuckets(code, count, hasher(code, BRANCH_KIND, (i) => [keysFrom(code, i).vector()]));
  listCandidates(code, count, list);
  forEachWhere(code, count, areWrong, (i) => {
    code.emit(list.after(code, i).set(find.call(i, hashes.after(code, i).get())));
  });
  code.emit(setVariable("prefetched", read.get));
  return code;
}

function writeLeaves(module: WasmModule, kind: NodeKind): WasmFunction {
  const find = module.add("findLeaf", 2);
  const [draft, hash] = find.parameters.map(({ get }) => get);
  writeFind(find, kind, hash, vectorsOf(kind, draft));

  const code = module.add("leaves", 2);
  const [count, address] = code.parameters.map(({ get }) => get);
  const [first, candidates] = [code.let(variable("leafCount")), List.at(CANDIDATES)];
  fetchBuckets(code, count, hasher(code, kind, (i) => vectorsOf(kind, i32.add(first, i))));
  listCandidates(code, count, candidates);
  prefetch(code, candidates, count, (index) => i32.load(i32.times(index, kind.recordBytes), 0));
  // A new leaf takes the place of its own draft or of an earlier one, never of one that is still to come.
  code.repeat(count, (i) => {
    const index = find.call(i32.add(first, i), hashes.after(code, i).get());
    code.emit(new List(address).after(code, i).set(i32.times(index, -1)));
  });
  return code;
}

/** The functions that find nodes, and make those that are new. A draft is a record past the last leaf. */
export class NodeTable {
  /**
   * `branches(count, list)` writes the branches of the first so many `KEYS` to the list at an address. It
   * fills the list up to a multiple of four with other branches, so that it can be read by the vector.
   */
  readonly branches: WasmFunction;
  /** `leaves(count, list)` lists the leaves of the first so many drafts. */
  readonly leaves: WasmFunction;
  readonly #leafBytes: number;

  constructor(module: WasmModule, leafWords: number) {
    const bytes = this.#leafBytes = 4 * leafWords;
    const leafKind: NodeKind = {
      memory: LEAVES,
      recordBytes: bytes,
      keyBytes: bytes,
      counter: "leafCount",
      kindBit: 1 << 31,
    };
    this.branches = writeBranches(module);
    this.leaves = writeLeaves(module, leafKind);
    writeEnter(module.add("enterBranches", 2), BRANCH_KIND);
    writeEnter(module.add("enterLeaves", 2), leafKind);
  }

  /** The address of a leaf, given its number. */
  leafAddress(leaf: Code): Code {
    return i32.times(leaf, -this.#leafBytes);
  }

  /** The address of a draft, counted from the first. */
  draftAddress(draft: Code): Code {
    return i32.times(i32.add(variable("leafCount"), draft), this.#leafBytes);
  }
}
