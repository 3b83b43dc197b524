// The module that every worker of the server runs.
import { serveJobs } from "./serve.ts";

await serveJobs(async () => (await import("./jobs.ts")).JOBS);
