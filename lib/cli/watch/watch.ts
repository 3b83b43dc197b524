import { contains } from "../../life/geometry.ts";
import type { World } from "../../life/world.ts";
import type { ColorDepth } from "../../render/ansi.ts";
import { defaultBox } from "../../render/viewport.ts";
import { terminalSize } from "../terminal.ts";
import { cameraOn, seenBy, type Size } from "./camera.ts";
import { type Controls, press, QUIT_KEYS, splitKeys } from "./controls.ts";
import { FullScreen } from "./full_screen.ts";
import { footer, FOOTER_ROWS, painter } from "./screen.ts";
import { Timeline } from "./timeline.ts";

/** The longest that the keys wait for the simulation. */
const SLICE_MS = 100;

/** While paused, only a key or a resize has anything new to show. */
const IDLE_MS = 60_000;

/** How an animation starts. */
export interface WatchOptions extends Pick<Controls, "target" | "step" | "delayMs" | "following"> {
  readonly memoryMb?: number;
}

/** Animates a world in the terminal until the user quits. */
export async function watch(first: World, { memoryMb, ...start }: WatchOptions): Promise<void> {
  const timeline = new Timeline(first, memoryMb);
  const paint = painter(first, colorDepth());
  const keys: string[] = [];
  let wake = (): void => {};
  using screen = new FullScreen((text) => (keys.push(...splitKeys(text)), wake()), () => wake());

  let controls: Controls = {
    ...start,
    paused: false,
    camera: cameraOn(defaultBox(first), pictureSize()),
  };
  let world = first;
  let framed = false;
  let lastTick = performance.now();
  while (!keys.some((key) => QUIT_KEYS.includes(key))) {
    const size = pictureSize();
    const fitted = cameraOn(defaultBox(world), size);
    const scene = { first: first.generation, shown: world.generation, size, fitted };
    for (const key of keys.splice(0)) controls = press(controls, key, scene);

    const running = !controls.paused && world.generation === controls.target;
    if (running && performance.now() >= lastTick + controls.delayMs) {
      controls = { ...controls, target: controls.target + controls.step };
      lastTick = performance.now();
    }
    world = timeline.seek(controls.target, performance.now() + SLICE_MS);
    const busy = world.generation !== controls.target;

    const box = defaultBox(world);
    if (!framed || controls.following && !contains(seenBy(controls.camera, size), box)) {
      controls = { ...controls, camera: cameraOn(box, size) };
      if (!framed) lastTick = performance.now();
      framed ||= !busy;
    }
    screen.draw([
      ...paint(world, controls.camera, size),
      ...footer(world, controls, busy, size.width),
    ]);

    const rest = busy
      ? 0
      : controls.paused
      ? IDLE_MS
      : lastTick + controls.delayMs - performance.now();
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, Math.max(0, Math.ceil(rest)));
      wake = () => (clearTimeout(timer), resolve());
    });
  }
}

function pictureSize(): Size {
  const { columns, rows } = terminalSize();
  return { width: columns, height: 2 * Math.max(1, rows - FOOTER_ROWS) };
}

function colorDepth(): ColorDepth | undefined {
  if (Deno.noColor) return undefined;
  const readable = Deno.permissions.querySync({ name: "env", variable: "COLORTERM" });
  const stated = readable.state === "granted" ? Deno.env.get("COLORTERM") : undefined;
  return stated === "truecolor" || stated === "24bit" ? "truecolor" : "256";
}
