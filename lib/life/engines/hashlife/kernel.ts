// HashLife's kernel: the recursion that advances a node.
//
// Nothing travels faster than a cell a generation, so a square of side 4s decides its own middle, of
// side 2s, for s generations. That is the node's result. To find it, cut nine overlapping squares of
// half the side and take their results, which tile a square of side 3s, s/2 generations on; cut four
// overlapping squares from those, and their results are the answer. Equal squares are one node, and a
// node memoizes its result, so whatever recurs in space or in time is worked out once.
//
// For a shorter step, the nine squares give their middles as they are, and only the four advance.
// A square of four leaves is worked out cell by cell, in leaf_step.ts.
//
// Most of the time would go in waiting for one node after another to come from memory. So the squares of a
// level that lack a result are taken in batches, and each stage is done for a whole batch before the next.
// The processor then waits for many nodes at once.
import type { Rule } from "../../rules/rule.ts";
import { type Code, i32, i32x4, shuffle } from "../codegen/instructions.ts";
import { programFor, type Stepper } from "../codegen/lower.ts";
import { atLeast } from "../codegen/memory.ts";
import type { Program, WasmFunction, WasmModule } from "../codegen/module.ts";
import {
  field,
  keyOf,
  keysFrom,
  NodeTable,
  quartersOf,
  setField,
  touchBranch,
} from "./hash_table.ts";
import {
  BATCH,
  FRAME_WORDS,
  FRAMES,
  FULL_STEP,
  type LeafForm,
  leafFormOf,
  LISTS,
  RESULT,
  RESULT_KIND,
  WORK_PER_CALLBACK,
} from "./layout.ts";
import { writeLeafStep } from "./leaf_step.ts";
import { forEachWhere, List, prefetch, setVariable, variable } from "./lists.ts";

/** Every 2 x 2 block of a square of nodes, row by row. */
function blocksOf(square: readonly Code[]): Code[][] {
  const side = Math.sqrt(square.length);
  return Array.from({ length: (side - 1) ** 2 }, (_, block) => {
    const at = block + Math.floor(block / (side - 1));
    return [square[at], square[at + 1], square[at + side], square[at + side + 1]];
  });
}

/** The kind of result that the step under way needs of a node of some level. */
function kindAt(level: Code): Code {
  const short = i32.add(
    i32.shl(variable("exponent"), i32.const(1)),
    variable("odd"),
    i32.const(FULL_STEP + 1),
  );
  return i32.select(
    short,
    i32.const(FULL_STEP),
    i32.ltS(i32.add(variable("exponent"), i32.const(2)), level),
  );
}

/** The key of the square that straddles two others, given theirs. */
const between = {
  columns: (west: Code, east: Code): Code => shuffle(west, east, [1, 4, 3, 6]),
  rows: (north: Code, south: Code): Code => shuffle(north, south, [2, 3, 4, 5]),
};

/** The lists of a level's frame. */
function frameAt(code: WasmFunction, level: Code): Record<keyof typeof LISTS, List> {
  const frame = code.let(i32.times(level, 4 * FRAME_WORDS));
  const list = (word: number): List => new List(frame, FRAMES + word);
  return { batch: list(LISTS.batch), nine: list(LISTS.nine), four: list(LISTS.four) };
}

function nodeCount(): Code {
  return i32.add(variable("leafCount"), variable("branchCount"));
}

function putOffCallback(): Code {
  return setVariable("callbackAt", i32.add(nodeCount(), i32.const(WORK_PER_CALLBACK)));
}

/** The batch of a function that takes a level and the size of its batch. */
class Batch {
  readonly level: Code;
  readonly size: Code;
  readonly kind: Code;
  readonly frame: ReturnType<typeof frameAt>;

  constructor(readonly code: WasmFunction) {
    [this.level, this.size] = code.parameters.map(({ get }) => get);
    this.kind = code.let(kindAt(this.level));
    this.frame = frameAt(code, this.level);
  }

  get isFullStep(): Code {
    return i32.eq(this.kind, i32.const(FULL_STEP));
  }

  /** Emits a loop over its nodes, each with its place in the batch. */
  each(body: (node: Code, place: Code) => void): void {
    const { code } = this;
    code.repeat(
      this.size,
      (place) => body(code.let(this.frame.batch.after(code, place).get()), place),
    );
  }

  /** Lists the four quarters of each node, and fetches them. */
  listQuarters(list: List, touch: (quarter: Code) => Code): void {
    const { code } = this;
    this.each((node, place) => code.emit(list.after(code, place, 4).setVectors([keyOf(node)])));
    prefetch(code, list, i32.times(this.size, 4), touch);
  }

  /** Memoizes a list as the results of its nodes, and empties the batch. */
  finish(results: List): void {
    const { code } = this;
    this.each((node, place) => {
      code.emit(setField(node, RESULT, results.after(code, place).get()));
      code.emit(this.frame.batch.after(code, place).set(i32.const(0)));
    });
    code.emit(setVariable("callbackAt", i32.sub(variable("callbackAt"), this.size)));
  }
}

function writeNodeSteps(module: WasmModule, stepper: Stepper, leaf: LeafForm): void {
  const table = new NodeTable(module, leaf.words);
  const leafStep = writeLeafStep(module.add("leafStep", 7), stepper);
  /**
   * `advance(level, list, count)` gives a result to each node of the list at an address that lacks one. The
   * list must hold branches up to a multiple of four.
   */
  const advance = module.add("advance", 3);
  /** These take a `Batch`, of nodes whose quarters are leaves or branches. */
  const [stepLeaves, stepBranches] = [module.add("stepLeaves", 2), module.add("stepBranches", 2)];

  /**
   * Comes before each stage that makes nodes. Only new nodes and results count, so a step that is stopped
   * at every callback still gets further with each try.
   */
  function callBackIfDue(code: WasmFunction): void {
    code.if(i32.ltS(variable("callbackAt"), nodeCount()), () => {
      code.run(module.callback.call(i32.const(0), i32.const(0)));
      code.emit(putOffCallback());
    });
  }

  function draftLeaf(
    code: WasmFunction,
    leaves: readonly Code[],
    draft: Code,
    generations: Code,
  ): void {
    const addresses = leaves.map((leaf) => table.leafAddress(leaf));
    code.run(leafStep.call(...addresses, table.draftAddress(draft), generations, variable("odd")));
  }

  function writeAdvance(code: WasmFunction): void {
    const [level, list, count] = code.parameters.map(({ get }) => get);
    const kind = code.let(kindAt(level));
    const { batch } = frameAt(code, level);
    const size = code.local("i32", i32.const(0));
    // The empty node is its own result, at every level and for every kind of step.
    const markEmptyNode = setField(i32.const(0), RESULT_KIND, kind);
    function stepBatch(): void {
      code.if(
        i32.eq(level, i32.const(leaf.level + 1)),
        () => code.run(stepLeaves.call(level, size.get)),
        () => code.run(stepBranches.call(level, size.get)),
      );
      size.set(i32.const(0));
      code.emit(markEmptyNode);
    }

    code.emit(markEmptyNode);
    const nodesFrom = (place: Code): List => new List(list).after(code, place);
    const kindOf = (node: Code): Code => field(node, RESULT_KIND);
    const lackResults = (first: Code): Code =>
      i32x4.ne(i32x4.of(nodesFrom(first).lanes(code).map(kindOf)), i32x4.splat(kind));
    forEachWhere(code, count, lackResults, (place) => {
      // A node may be listed many times. So it is marked with the kind at once, and counts only if it was not.
      const node = code.let(nodesFrom(place).get());
      code.emit(batch.after(code, size.get).set(node));
      size.set(i32.add(size.get, i32.ne(kindOf(node), kind)));
      code.emit(setField(node, RESULT_KIND, kind));
      code.if(i32.eq(size.get, i32.const(BATCH)), stepBatch);
    });
    code.emit(batch.after(code, size.get).set(i32.const(0)));
    code.if(size.get, stepBatch);
  }

  function writeStepLeaves(batch: Batch): void {
    const { code, frame: { four } } = batch;
    const generations = code.let(i32.select(
      i32.const(2 ** (leaf.level - 1)),
      i32.shl(i32.const(1), variable("exponent")),
      batch.isFullStep,
    ));
    callBackIfDue(code);
    batch.listQuarters(four, (leaf) => i32.load(table.leafAddress(leaf), 0));
    batch.each((node, place) => draftLeaf(code, quartersOf(code, node), place, generations));
    code.run(table.leaves.call(batch.size, four.address));
    batch.finish(four);
  }

  function writeStepBranches(batch: Batch): void {
    const { code, size, frame: { nine, four } } = batch;
    const below = code.let(i32.sub(batch.level, i32.const(1)));
    const resultsOf = (list: List, place: Code, count: number): Code[] =>
      list.after(code, place, count).words(count).map((square) => code.let(field(square, RESULT)));
    const setKeys = (place: Code, keys: readonly Code[]): void =>
      code.emit(keysFrom(code, i32.times(place, keys.length)).setVectors(keys));
    const setKeysOfFour = (place: Code, nine: readonly Code[]): void =>
      setKeys(place, blocksOf(nine).map(i32x4.of));
    function join(keysPerNode: number, list: List): void {
      callBackIfDue(code);
      code.run(table.branches.call(i32.times(size, keysPerNode), list.address));
    }

    function advanceNine(): void {
      // Four of the nine are the node's own quarters. They are listed before the five others of all nodes.
      const others = nine.after(code, size, 4);
      batch.listQuarters(nine, touchBranch);
      batch.each((node, place) => {
        const [nw, ne, sw, se] = quartersOf(code, node).map((quarter) =>
          code.letVector(keyOf(quarter))
        );
        const [north, south] = [between.columns(nw, ne), between.columns(sw, se)];
        setKeys(place, [
          north,
          between.rows(nw, sw),
          between.rows(north, south),
          between.rows(ne, se),
          south,
        ]);
      });
      join(5, others);
      code.run(advance.call(below, nine.address, i32.times(size, 9)));
      batch.each((_, place) => {
        const [north, west, centre, east, south] = resultsOf(others, place, 5);
        const [nw, ne, sw, se] = resultsOf(nine, place, 4);
        setKeysOfFour(place, [nw, north, ne, west, centre, east, sw, south, se]);
      });
    }

    /** Emits a loop over the nodes, each with the quarters of its nine squares. */
    function eachNine(body: (squares: Code[][], place: Code) => void): void {
      batch.each((node, place) => {
        const [nw, ne, sw, se] = quartersOf(code, node).map((quarter) => quartersOf(code, quarter));
        const sixteen = [[nw, ne], [sw, se]].flatMap(([west, east]) =>
          [0, 2].flatMap((at) => [west[at], west[at + 1], east[at], east[at + 1]])
        );
        body(blocksOf(sixteen), place);
      });
    }

    function listMiddleLeaves(): void {
      callBackIfDue(code);
      eachNine((squares, place) =>
        squares.forEach((leaves, i) =>
          draftLeaf(code, leaves, i32.add(i32.times(place, 9), i32.const(i)), i32.const(0))
        )
      );
      code.run(table.leaves.call(i32.times(size, 9), nine.address));
    }

    function listMiddleBranches(): void {
      const middleOf = (quarters: Code[]): Code =>
        i32x4.of(quarters.map((quarter, i) => field(quarter, 3 - i)));
      eachNine((squares, place) => setKeys(place, squares.map(middleOf)));
      join(9, nine);
    }

    function takeNineMiddles(): void {
      code.if(i32.eq(batch.level, i32.const(leaf.level + 2)), listMiddleLeaves, listMiddleBranches);
      batch.each((_, place) => setKeysOfFour(place, nine.after(code, place, 9).words(9)));
    }

    code.if(batch.isFullStep, advanceNine, takeNineMiddles);
    join(4, four);
    code.run(advance.call(below, four.address, i32.times(size, 4)));
    batch.each((_, place) => setKeys(place, [i32x4.of(resultsOf(four, place, 4))]));
    // The four squares are done with, so the results take their place.
    join(1, four);
    batch.finish(four);
  }

  function writeResult(code: WasmFunction): void {
    const [node, level] = code.parameters.map(({ get }) => get);
    const list = List.at(FRAMES);
    code.emit([list.set(node), putOffCallback()]);
    code.run(advance.call(level, list.address, i32.const(1)));
    code.return(field(node, RESULT));
  }

  writeAdvance(advance);
  writeStepLeaves(new Batch(stepLeaves));
  writeStepBranches(new Batch(stepBranches));
  writeResult(module.add("result", 2));
}

/**
 * `result(node, level)` gives a node's middle after the step that the variables describe. See `NodeTable`
 * for the rest. The callback may make room, or throw to stop the step: what is finished stays memoized.
 */
export function hashLifeProgram(rule: Rule, masked: boolean): Program {
  return programFor(
    rule,
    { name: "HashLife", masked, memories: [1, 1, 1, 4 * FRAMES].map(atLeast) },
    (module, stepper) => writeNodeSteps(module, stepper, leafFormOf(rule, masked)),
  );
}
