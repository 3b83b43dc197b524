// From a rule to a compiled program. Each gate of a circuit becomes a SIMD instruction, and a decision
// tree is walked in a memory of its own (tree_walk.ts).
import { LruCache, memoize } from "../../../base/cache.ts";
import { planesFor } from "../../pattern/cells.ts";
import { CIRCUIT_RANGE, countGates, Gates, type Wire } from "../../rules/circuits/gates.ts";
import { shorten } from "../../rules/circuits/resubstitution.ts";
import { transitionOf } from "../../rules/families.ts";
import { type CircuitTransition, type Rule, ruleKey, type Shortcut } from "../../rules/rule.ts";
import { type Code, v128 } from "./instructions.ts";
import { type Program, type WasmFunction, WasmModule } from "./module.ts";
import { loadTree, TreeWalk } from "./tree_walk.ts";

/** Whether a kernel can be generated for a rule. Every kernel keeps a margin of `CIRCUIT_RANGE` alone. */
export function canCompile(rule: Rule): boolean {
  const { kind } = transitionOf(rule);
  return (kind === "circuit" || kind === "tree") && rule.range <= CIRCUIT_RANGE;
}

/** A rule as gates over the bit planes of the states. */
export interface Circuit {
  readonly kind: "circuit";
  readonly planes: number;
  /** The next generation's planes. A rule that alternates has two: from an even and an odd one. */
  readonly phases: readonly (readonly Wire[])[];
  readonly shortcut?: Shortcut;
}

/** A rule in the form that kernels are generated from. */
export type Stepper = Circuit | TreeWalk;

/** Which of those a rule's kernels are generated from, if it can be compiled. */
export function stepperKindOf(rule: Rule): Stepper["kind"] {
  return transitionOf(rule).kind === "tree" ? "tree" : "circuit";
}

/**
 * The circuit of a rule that has one. A `masked` one has one more plane, which never changes and is 1 on the
 * grid: cells elsewhere stay in state 0.
 */
export function circuitOf(rule: Rule, masked: boolean, thorough: boolean = false): Circuit {
  const transition = transitionOf(rule) as CircuitTransition;
  const gates = new Gates(thorough ? shorten : undefined);
  const planes = Array.from(
    { length: planesFor(rule.states.length) },
    (_, bit) => gates.plane(bit),
  );
  const mask = gates.plane(planes.length);
  const onGrid = (next: readonly Wire[]): readonly Wire[] =>
    masked ? [...next.map((wire) => gates.and(wire, mask)), mask] : next;
  const phases = (rule.alternates ? [false, true] : [false])
    .map((odd) => onGrid(transition.circuit(gates, planes, odd)));
  const shortcut = transition.shortcut?.(gates, planes);
  return {
    kind: "circuit",
    planes: phases[0].length,
    phases,
    shortcut: shortcut && { unless: shortcut.unless, next: onGrid(shortcut.next) },
  };
}

/** The code for a wire's value in one vector. The `VectorLayout` decides what a column and a row are. */
export type Evaluate = (wire: Wire, column: number, row: number) => Code;

/** How cells lie in vectors: all that a kernel adds to a circuit. */
export interface VectorLayout {
  plane(plane: number, column: number, row: number): Code;
  /** The vector whose every cell holds the value of the cell `distance` to its right. */
  beside(wire: Wire, distance: -1 | 1, column: number, row: number): Code;
  /** The vector whose every cell holds the value of the cell `distance` below it. */
  below(wire: Wire, distance: -1 | 1, column: number, row: number): Code;
}

/** Emits the instructions for wires as they are asked for, each wire once in each place. */
export function evaluator(target: WasmFunction, layout: VectorLayout): Evaluate {
  const emitted = new Map<number, Code>();

  function instruction(wire: Wire, column: number, row: number): Code {
    switch (wire.op) {
      case "zero":
        return v128.const([0, 0, 0, 0]);
      case "plane":
        return layout.plane(wire.plane, column, row);
      case "beside":
      case "below":
        return layout[wire.op](wire.a, wire.distance, column, row);
      case "not":
        return v128.not(evaluate(wire.a, column, row));
      default:
        return v128[wire.op](evaluate(wire.a, column, row), evaluate(wire.b, column, row));
    }
  }

  function evaluate(wire: Wire, column: number, row: number): Code {
    // Kernels use fewer than 64 rows and 8 columns, so no two places have one key.
    const key = (wire.id * 64 + row) * 8 + column;
    let value = emitted.get(key);
    if (!value) emitted.set(key, value = target.letVector(instruction(wire, column, row)));
    return value;
  }
  return evaluate;
}

/** Each rule and each size of dense grid has a program of its own, and a server meets many. */
const MAX_PROGRAMS = 64;

/** Keyed by text, not by object, as a world that comes from another thread has a new `Rule`. */
const programs = new LruCache<string, Program>(MAX_PROGRAMS);

/** The shortest circuit that is known for a rule, masked or not. */
interface KnownCircuit {
  circuit: Circuit;
  /** Whether a search has found a shorter one than the first, if there has been a search. */
  isShortened?: boolean;
}

const circuits = new LruCache<string, KnownCircuit>(MAX_PROGRAMS);

function knownCircuit(rule: Rule, masked: boolean): KnownCircuit {
  return memoize(
    circuits,
    `${ruleKey(rule)} ${masked}`,
    () => ({ circuit: circuitOf(rule, masked) }),
  );
}

function gatesIn({ phases }: Circuit): number {
  return countGates(...phases.flat());
}

/** The gates that a rule's kernels compute for each vector of cells; nothing if it has a decision tree. */
export function gatesOf(rule: Rule, masked: boolean): number | undefined {
  if (stepperKindOf(rule) === "tree") return undefined;
  const { circuit } = knownCircuit(rule, masked);
  return gatesIn(circuit) / circuit.phases.length;
}

/**
 * Searches for a shorter circuit, which the rule's programs then use, and says whether there is one.
 * Under Hensel letters or a MAP the search takes as long as a small job, so only long runs ask for it.
 */
export function shortenCircuit(rule: Rule, masked: boolean): boolean {
  if (transitionOf(rule).kind !== "circuit") return false;
  const known = knownCircuit(rule, masked);
  if (known.isShortened === undefined) {
    const found = circuitOf(rule, masked, true);
    known.isShortened = gatesIn(found) < gatesIn(known.circuit);
    if (known.isShortened) known.circuit = found;
  }
  return known.isShortened;
}

/** What a program is made for, beside its rule. */
interface Variant {
  /** Tells it from the rule's other programs. */
  readonly name: string;
  readonly masked: boolean;
  readonly memories: readonly WebAssembly.MemoryDescriptor[];
}

/** The program that `write` makes of a rule, compiled once. */
export function programFor(
  rule: Rule,
  { name, masked, memories }: Variant,
  write: (module: WasmModule, stepper: Stepper) => void,
): Program {
  const compile = (
    key: string,
    stepperFor: (module: WasmModule) => Stepper,
    sizes: Variant["memories"],
  ): Program =>
    memoize(programs, `${key} ${name} ${masked}`, () => {
      const module = new WasmModule();
      write(module, stepperFor(module));
      return module.compile(sizes);
    });
  const transition = transitionOf(rule);
  if (transition.kind !== "tree") {
    const { circuit, isShortened = false } = knownCircuit(rule, masked);
    return compile(`${ruleKey(rule)} ${isShortened}`, () => circuit, memories);
  }

  // A table's key is its whole text, which is too long to repeat for every program.
  const { serial, size, memory } = loadTree(ruleKey(rule), transition.tree);
  const program = compile(
    `tree ${serial}`,
    (module) => new TreeWalk(module, transition.tree, masked, memories.length),
    [...memories, size],
  );
  return (own, callback) => program([...own, memory], callback);
}
