import { advise2048 } from "./advise_2048.ts";
import type { Job } from "./job.ts";
import { portrait } from "./portrait_job.ts";
import * as workbench from "./workbench_jobs.ts";

/** All that the workers can be asked to do. */
export const JOBS = {
  portrait,
  advise2048,
  ...workbench,
} satisfies Record<string, Job>;
