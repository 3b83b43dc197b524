// life_gui: the server for the workbench, the lesson and 2048.
import { Log } from "./lib/server/log.ts";
import { guiHelp, readOptions } from "./lib/server/options.ts";
import { checkFolders, openWorld } from "./lib/cli/input.ts";
import { runProgram, VERSION } from "./lib/cli/program.ts";
import { print } from "./lib/cli/terminal.ts";
import { StorageQuota } from "./lib/platform/sqlite/quota.ts";
import {
  briefly,
  createPool,
  listen,
  onStopSignal,
  openDataFile,
  originOf,
} from "./lib/server/startup.ts";
import { createApp } from "./routes/app.ts";
import { isLoopback } from "./routes/client.ts";
import { storeWorld } from "./lib/apps/workbench/store.ts";

await runProgram("life_gui", async () => {
  const { flags, files, limits } = readOptions(Deno.args);
  if (flags.help) return print(guiHelp());
  if (flags.version) return print(`life_gui ${VERSION}\n`);
  const { host = "127.0.0.1", port = 8000, proxy } = flags;

  checkFolders(flags.rules);
  const input = files.length ? await openWorld(files, flags) : undefined;
  const db = openDataFile(limits, flags.data);
  const opening = {
    generations: flags.generation,
    cellSize: flags["cell-size"],
    unfolded: flags.controls,
    path: input?.path,
  };
  const path = input ? await storeWorld(db, input.world, opening) : "/";

  const { promise: stopping, resolve: stop } = Promise.withResolvers<void>();
  const log = new Log();
  const loopback = isLoopback(host);
  const singleUser = loopback && !proxy;
  const workers = createPool({ ...limits, singleUser }, log.write);
  const app = createApp({
    db,
    quota: new StorageQuota(limits.dailyMb),
    workers,
    limits,
    ruleDirectories: flags.rules,
    now: Date.now,
    log: log.write,
    quiet: flags.quiet,
    loopback,
    proxy,
    quit: input && singleUser ? stop : undefined,
  });
  const server = listen(host, port, app.fetch);
  onStopSignal(stop);
  if (!singleUser) workers.startQuickWorkers();
  print(`${originOf(server)}${path}\n`);

  await stopping;
  await briefly(server.shutdown());
  workers.close();
  db.close();
  await briefly(log.flush());
});
