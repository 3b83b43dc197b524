import { readLimits } from "./lib/limits.ts";
import { Database } from "./lib/store/database.ts";
import { Pool } from "./lib/workers/pool.ts";
import { createApp } from "./routes/app.ts";

const limits = readLimits();
const app = createApp({
  db: new Database(":memory:", limits),
  workers: new Pool(limits),
  limits,
  now: Date.now,
  log: console.error,
  loopback: true,
});
const port = Number(Deno.args[Deno.args.indexOf("--port") + 1] ?? 8000);
Deno.serve({ hostname: "127.0.0.1", port }, app.fetch);
