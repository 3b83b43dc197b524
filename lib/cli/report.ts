import { type AnalysisOptions, analyze } from "../life/analysis/analyze.ts";
import { census } from "../life/analysis/census.ts";
import {
  analysisJson,
  analysisSentences,
  censusJson,
  censusLines,
} from "../life/analysis/report.ts";
import type { World } from "../life/world.ts";

/** Which report to make. Asked for both, it runs the world once. */
interface ReportOptions extends AnalysisOptions {
  readonly analyze?: boolean;
  readonly census?: boolean;
  readonly json: boolean;
}

/** The text of `--analyze` or `--census`. */
export function report(world: World, options: ReportOptions): string {
  const counted = options.census ? census(world, options) : undefined;
  const analysis = counted?.analysis ?? analyze(world, options);
  if (options.json) return `${counted ? censusJson(counted) : analysisJson(analysis)}\n`;
  // Both reports open with the same verdict, so the set keeps one.
  const lines = new Set([
    ...options.analyze ? analysisSentences(analysis) : [],
    ...counted ? censusLines(counted) : [],
    ...analysis.kind === "unknown" ? ["Give it more time with --effort SECONDS."] : [],
  ]);
  return [...lines, ""].join("\n");
}
