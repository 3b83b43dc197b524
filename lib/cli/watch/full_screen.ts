import { print } from "../terminal.ts";

/** The alternate screen, no cursor and no wrapping; and back. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l";

const WINDOWS = Deno.build.os === "windows";

/** The signals that end a program, by their numbers. Windows has only the first. */
const ENDINGS = ([["SIGINT", 2], ["SIGHUP", 1], ["SIGQUIT", 3], ["SIGTERM", 15]] as const)
  .slice(0, WINDOWS ? 1 : undefined);

type Keyboard = Pick<Deno.FsFile, "read" | "setRaw">;

/** The whole terminal, taken over until this is disposed of or the process ends in any way. */
export class FullScreen {
  readonly #keyboard = openKeyboard();
  #lines: readonly string[] = [];
  #open = true;

  /** `onKeys` gets what is typed as it is typed; `onResize` is called when the size changes. */
  constructor(onKeys: (text: string) => void, onResize: () => void) {
    for (const event of ["unload", "error", "unhandledrejection"]) {
      addEventListener(event, () => this[Symbol.dispose]());
    }
    for (const [signal, number] of ENDINGS) {
      Deno.addSignalListener(signal, () => Deno.exit(128 + number));
    }
    Deno.addSignalListener("SIGWINCH", () => {
      this.#lines = [];
      onResize();
    });
    this.#keyboard?.setRaw(true);
    print(ENTER);
    if (this.#keyboard) listen(this.#keyboard, onKeys);
  }

  /** Shows lines from the top, and sends only those that have changed. */
  draw(lines: readonly string[]): void {
    const changed = lines.map((line, row) =>
      line === this.#lines[row] ? "" : `\x1b[${row + 1}H\x1b[K${line}`
    );
    this.#lines = lines;
    // Terminals that know mode 2026 show the whole change at once.
    print(`\x1b[?2026h${changed.join("")}\x1b[?2026l`);
  }

  [Symbol.dispose](): void {
    if (!this.#open) return;
    this.#open = false;
    try {
      this.#keyboard?.setRaw(false);
      print(LEAVE);
    } catch {
      // The terminal has gone, so there is nothing to restore.
    }
  }
}

/** When the pattern came down a pipe, the keys come from the terminal itself. */
function openKeyboard(): Keyboard | undefined {
  if (Deno.stdin.isTerminal()) return Deno.stdin;
  try {
    return Deno.openSync(WINDOWS ? "CONIN$" : "/dev/tty", { read: true, write: true });
  } catch {
    return undefined;
  }
}

async function listen(keyboard: Keyboard, onKeys: (text: string) => void): Promise<void> {
  const buffer = new Uint8Array(4096);
  const decoder = new TextDecoder();
  for (let count; (count = await keyboard.read(buffer).catch(() => null));) {
    onKeys(decoder.decode(buffer.subarray(0, count), { stream: true }));
  }
}
