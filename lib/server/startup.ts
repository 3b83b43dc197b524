// What the server takes from its machine as it starts: the database, the workers, a port and signals.
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Refusal } from "../base/refusal.ts";
import { explainFailure } from "../cli/program.ts";
import { type Database, StorageFault } from "../platform/sqlite/database.ts";
import { Pool, type PoolLimits } from "../platform/threads/pool.ts";
import type { AllJobs } from "./worker.ts";
import type { Limits } from "./limits.ts";
import { openDatabase } from "./schema.ts";

/** How long a server that is stopping waits for anything. */
const PATIENCE_MS = 2000;

type Server = Deno.HttpServer<Deno.NetAddr>;

/** Opens the database that `--data` names, or the user's own; the first start creates it. */
export function openDataFile(limits: Limits, path: string = defaultPath()): Database {
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Deno.errors.IsADirectory();
    }
    return openDatabase(path, limits.storageMb);
  } catch (error) {
    const reason = error instanceof StorageFault ? error.message : explainFailure(error);
    throw new Refusal(`Cannot use ${path}: ${reason}. To use another file, name it with --data.`);
  }
}

function defaultPath(): string {
  const home = Deno.env.get("HOME");
  const usual = Deno.build.os === "darwin" ? "Library/Application Support" : ".local/share";
  const folder = Deno.env.get("XDG_DATA_HOME") || Deno.env.get("LOCALAPPDATA") ||
    home && join(home, usual);
  if (!folder) throw new Refusal("Cannot find your data folder: name a database file with --data");
  return join(folder, "tessera", "tessera.sqlite");
}

/** The pool that runs every application's jobs. */
export function createPool(limits: PoolLimits, log: (line: string) => void): Pool<AllJobs> {
  return new Pool(limits, new URL("./worker.ts", import.meta.url), log);
}

/** Starts to serve, or says plainly why it cannot. */
export function listen(
  hostname: string,
  port: number,
  handler: Deno.ServeHandler<Deno.NetAddr>,
): Server {
  try {
    return Deno.serve({ hostname, port, onListen(): void {} }, handler);
  } catch (error) {
    const reason = error instanceof Deno.errors.AddrInUse
      ? "the port is in use. Choose another with --port, or --port 0 for any free one"
      : explainFailure(error);
    throw new Refusal(`Cannot listen on ${hostname} port ${port}: ${reason}`);
  }
}

/** The address at which a browser on this machine finds the server. */
export function originOf({ addr: { hostname, port } }: Server): string {
  const host = ["0.0.0.0", "::"].includes(hostname) ? "localhost" : hostname;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Calls `stop` on Ctrl-C, and when the system asks the process to end. */
export function onStopSignal(stop: () => void): void {
  Deno.addSignalListener("SIGINT", stop);
  Deno.addSignalListener(Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM", stop);
}

/** Waits a moment for a step of shutting down, which a stalled client or pipe could hold up. */
export async function briefly(step: Promise<void>): Promise<void> {
  await Promise.race([step, delay(PATIENCE_MS)]);
}
