import { Refusal } from "./refusal.ts";

/** Every limit of the server: its default and what it bounds. docs/hosting.md lists the same. */
export const LIMITS = {
  uploadMb: { value: 16, about: "the size of one request, such as an uploaded pattern" },
  unpackedMb: { value: 64, about: "the size of a gzipped upload once unpacked" },
  viewPixels: { value: 4096, about: "the width and the height of a view or a picture" },
  quickSeconds: { value: 5, about: "the time for a tick, a hint or other quick work" },
  workSeconds: { value: 120, about: "the time for a far generation, an analysis or an export" },
  workMb: { value: 256, about: "the memory for the engines of one worker" },
  longJobs: { value: 8, about: "the long computations that run at once" },
  waitingJobs: { value: 500, about: "the computations that may wait for a worker" },
  requestsPerSecond: { value: 600, about: "the requests from one address" },
  loopbackPerSecond: { value: Infinity, about: "the requests from the server's own machine" },
  storageMb: { value: 2048, about: "the size of the database" },
  gameDays: { value: 180, about: "how long an untouched game of 2048 is kept" },
} as const;

export type Limits = Readonly<Record<keyof typeof LIMITS, number>>;

/** Bytes in the megabyte of the limits. */
export const MB = 2 ** 20;

/** The default limits, with changes spelt as `--limit` takes them: `uploadMb=64`. */
export function readLimits(changes: readonly string[] = []): Limits {
  const limits: Record<string, number> = Object.fromEntries(
    Object.entries(LIMITS).map(([name, { value }]) => [name, value]),
  );
  const names = Object.keys(limits);
  for (const change of changes) {
    const [, given, number] = change.match(/^([^=]*)=?(.*)$/s)!;
    const name = names.find((name) => name.toLowerCase() === given.toLowerCase());
    if (!name) throw new Refusal(`Unknown limit "${given}": the limits are ${names.join(", ")}`);
    if (!/^[1-9]\d{0,5}$/.test(number)) {
      throw new Refusal(`Cannot set ${name} to "${number}": expected a whole number, 1 to 999999`);
    }
    limits[name] = Number(number);
  }
  return limits as Limits;
}
