// The module that every worker of the server runs.
import { JOBS } from "./jobs.ts";
import { serveJobs } from "./serve.ts";

serveJobs(JOBS);
