import { type Camera, pan, type Size, zoom } from "./camera.ts";

/** All that the keys change. */
export interface Controls {
  /** The generation to show. */
  readonly target: bigint;
  readonly paused: boolean;
  /** Generations a tick. */
  readonly step: bigint;
  readonly delayMs: number;
  readonly camera: Camera;
  /** Whether the camera keeps the whole pattern in sight. */
  readonly following: boolean;
}

/** What a key may need to know besides the controls. */
export interface Scene {
  /** The generation that was loaded; there is no going back past it. */
  readonly first: bigint;
  /** The generation on the screen, which trails the target while a long step is computed. */
  readonly shown: bigint;
  readonly size: Size;
  /** The camera that shows the whole pattern. */
  readonly fitted: Camera;
}

/** The keys, as the bottom line of the screen lists them. */
export const KEY_HINTS =
  "q quit  space pause  n step  b back  arrows pan  +- zoom  [] speed  f fit  r restart";

/** Escape, Ctrl-C, Ctrl-D and Ctrl-\ quit too. */
export const QUIT_KEYS: readonly string[] = ["q", "Q", "\x1b", "\x03", "\x04", "\x1c"];

/** Past this pace, going faster takes longer steps and not more of them. */
const SHORTEST_DELAY_MS = 25;
const LONGEST_DELAY_MS = 3200;

const ARROWS: Readonly<Record<string, string>> = { A: "k", B: "j", C: "l", D: "h" };

/** The keys in what a terminal sent. An arrow comes as an escape sequence, and becomes h, j, k or l. */
export function splitKeys(text: string): string[] {
  // deno-lint-ignore no-control-regex
  const keys = text.matchAll(/\x1b(?:\[[0-?]*[ -/]*|O)([@-~])|\x1b?./gs);
  return [...keys].map(([key, last]) => ARROWS[last] ?? key);
}

/** The controls after a key. One that means nothing changes nothing. */
export function press(controls: Controls, key: string, scene: Scene): Controls {
  const { target, paused, step, delayMs, camera } = controls;
  const goTo = (generation: bigint): Controls => ({
    ...controls,
    target: generation < scene.first ? scene.first : generation,
    paused: true,
  });
  const look = (camera: Camera): Controls => ({ ...controls, camera, following: false });
  const from = paused ? target : scene.shown;
  switch (key) {
    case " ":
    case "p":
      return { ...controls, target: from, paused: !paused };
    case "n":
    case ".":
      return goTo(from + 1n);
    case "b":
    case ",":
      return goTo(from - 1n);
    case "r":
      return { ...controls, target: scene.first };
    case "h":
      return look(pan(camera, scene.size, -1, 0));
    case "l":
      return look(pan(camera, scene.size, 1, 0));
    case "k":
      return look(pan(camera, scene.size, 0, -1));
    case "j":
      return look(pan(camera, scene.size, 0, 1));
    case "+":
    case "=":
      return look(zoom(camera, 1));
    case "-":
      return look(zoom(camera, -1));
    case "f":
      return { ...controls, camera: scene.fitted, following: true };
    case "]":
      if (delayMs <= SHORTEST_DELAY_MS) return { ...controls, step: step * 2n };
      return { ...controls, delayMs: delayMs / 2 };
    case "[":
      if (step > 1n) return { ...controls, step: step / 2n };
      return delayMs < LONGEST_DELAY_MS ? { ...controls, delayMs: delayMs * 2 } : controls;
    default:
      return controls;
  }
}
