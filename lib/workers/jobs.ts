import type { Job } from "./job.ts";

/** All that the workers can be asked to do. */
export const JOBS = {} satisfies Record<string, Job>;
