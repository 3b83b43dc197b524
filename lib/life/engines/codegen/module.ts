// Puts instructions together into functions, and those into a module. Writing the bytes directly takes
// about a millisecond, where loading an assembler takes as long as Deno does to start.
import type { Work } from "../../../base/team.ts";
import { type Code, i32, unsigned } from "./instructions.ts";

const TYPES = { i32: 0x7f, v128: 0x7b } as const;
const [LOOP, IF, ELSE, END, BRANCH_IF, RETURN, CALL] = [0x03, 0x04, 0x05, 0x0b, 0x0d, 0x0f, 0x10];
const [DROP, LOCAL_GET, LOCAL_SET, NO_RESULT] = [0x1a, 0x20, 0x21, 0x40];

function flatten(code: Code, bytes: number[]): number[] {
  if (typeof code === "number") bytes.push(code);
  else for (let i = 0; i < code.length; i++) flatten(code[i], bytes);
  return bytes;
}

/** A parameter or a local variable. */
export interface Local {
  readonly get: Code;
  set(value: Code): void;
}

/** A function that takes 32-bit integers and returns one, written statement by statement. */
export class WasmFunction {
  readonly parameters: readonly Local[];
  readonly #body: number[] = [];
  readonly #locals: number[] = [];

  constructor(readonly index: number, arity: number) {
    this.parameters = Array.from({ length: arity }, (_, index) => this.#variable(index));
  }

  #variable(index: number): Local {
    return {
      get: [LOCAL_GET, unsigned(index)],
      set: (value) => this.emit([value, LOCAL_SET, unsigned(index)]),
    };
  }

  /** Adds a statement. */
  emit(code: Code): void {
    flatten(code, this.#body);
  }

  /** Adds a statement that computes a value and drops it. */
  run(value: Code): void {
    this.emit([value, DROP]);
  }

  return(value: Code): void {
    this.emit([value, RETURN]);
  }

  /** A new variable that starts with `value`. */
  local(type: keyof typeof TYPES, value: Code): Local {
    const variable = this.#variable(this.parameters.length + this.#locals.length / 2);
    this.#locals.push(1, TYPES[type]);
    variable.set(value);
    return variable;
  }

  /** Computes an integer once, at this point, and returns the code that reads it. */
  let(value: Code): Code {
    return this.local("i32", value).get;
  }

  /** The same for a vector. */
  letVector(value: Code): Code {
    return this.local("v128", value).get;
  }

  /** Repeats the statements that `body` emits while the condition that it returns holds. */
  doWhile(body: () => Code): void {
    this.emit([LOOP, NO_RESULT]);
    this.emit([body(), BRANCH_IF, 0, END]);
  }

  /** Repeats the statements that `body` emits, counting from `from` up to `to`. It runs at least once. */
  loop(from: Code, to: Code, by: number, body: (counter: Code) => void): void {
    const counter = this.local("i32", from);
    this.doWhile(() => {
      body(counter.get);
      counter.set(i32.add(counter.get, i32.const(by)));
      return i32.ltS(counter.get, to);
    });
  }

  /** A `loop` over the numbers below `count`. */
  repeat(count: Code, body: (counter: Code) => void): void {
    this.loop(i32.const(0), count, 1, body);
  }

  /** A `loop` over the parts of a range, each of at most `most` numbers. */
  inParts(from: Code, to: Code, most: number, body: (start: Code, count: Code) => void): void {
    this.loop(from, to, most, (start) => {
      body(start, this.let(i32.minU(i32.sub(to, start), i32.const(most))));
    });
  }

  /** Repeats the statements that `body` emits for the position of each bit that is set, from the lowest. */
  forEachBit(bits: Code, body: (position: Code) => void): void {
    const left = this.local("i32", bits);
    this.if(left.get, () =>
      this.doWhile(() => {
        body(this.let(i32.ctz(left.get)));
        left.set(i32.and(left.get, i32.sub(left.get, i32.const(1))));
        return left.get;
      }));
  }

  if(condition: Code, whenTrue: () => void, otherwise?: () => void): void {
    this.emit([condition, IF, NO_RESULT]);
    whenTrue();
    this.emit(ELSE);
    otherwise?.();
    this.emit(END);
  }

  /** The value of a call of this function. */
  call(...parameters: Code[]): Code {
    return [parameters, CALL, unsigned(this.index)];
  }

  /** Its entry in the code section. It returns 0 if it runs off its end. */
  encode(): number[] {
    const head = flatten(unsigned(this.#locals.length / 2), []);
    return sized(head.concat(this.#locals, this.#body, [0x41, 0, END]));
  }
}

function sized(bytes: number[]): number[] {
  return flatten(unsigned(bytes.length), []).concat(bytes);
}

/** A compiled function. */
export type Kernel = (...parameters: number[]) => number;

/** A compiled module. Given its memories and the function that it calls back, it gives its kernels by name. */
export type Program = (
  memories: readonly WebAssembly.Memory[],
  callback?: Kernel,
) => Record<string, Kernel>;

/** What each set of kernels was made from. */
const origins = new WeakMap<object, Pick<Work, "module" | "memories">>();

/** One of the kernels that a `Program` gave, in the form that a team of threads takes. */
export function workOf(kernels: Record<string, Kernel>, name: string): Work {
  return { ...origins.get(kernels)!, name, kernel: kernels[name] };
}

/** Functions that share some memories, and that may call back to the host with two integers. */
export class WasmModule {
  readonly callback = new WasmFunction(0, 2);
  readonly #functions = new Map<string, WasmFunction>();

  add(name: string, arity: number): WasmFunction {
    const added = new WasmFunction(1 + this.#functions.size, arity);
    this.#functions.set(name, added);
    return added;
  }

  /**
   * Deno checks the bounds of every access, and the more it knows of a memory's size the less that costs:
   * a fixed size takes one instruction, and an unknown one five.
   */
  compile(sizes: readonly WebAssembly.MemoryDescriptor[]): Program {
    const text = (name: string): Code => sized([...name].map((letter) => letter.charCodeAt(0)));
    const section = (id: number, entries: Code[]): number[] =>
      [id].concat(sized([entries.length].concat(...entries.map((entry) => flatten(entry, [])))));
    const signature = (
      { parameters }: WasmFunction,
    ): Code => [0x60, sized(parameters.map(() => TYPES.i32)), 1, TYPES.i32];
    const memory = (
      { initial, maximum, shared }: WebAssembly.MemoryDescriptor,
      i: number,
    ): Code => [
      [text("memories"), text(`${i}`), 0x02],
      maximum === undefined
        ? [0, unsigned(initial)]
        : [shared ? 3 : 1, unsigned(initial), unsigned(maximum)],
    ];
    const functions = [...this.#functions.values()];

    const module = new WebAssembly.Module(
      Uint8Array.from([0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
        section(1, [this.callback, ...functions].map(signature)),
        section(2, [
          [text("host"), text("callback"), 0x00, 0],
          ...sizes.map(memory),
        ]),
        section(3, functions.map(({ index }) => index)),
        section(7, [...this.#functions].map(([name, { index }]) => [text(name), 0x00, index])),
        10,
        sized([functions.length].concat(...functions.map((each) => each.encode()))),
      )),
    );
    return (memories, callback = () => 0) => {
      const { exports } = new WebAssembly.Instance(module, {
        host: { callback },
        memories: { ...memories } as unknown as WebAssembly.ModuleImports,
      });
      origins.set(exports, { module, memories });
      return exports as Record<string, Kernel>;
    };
  }
}
