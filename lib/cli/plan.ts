import { EXPORT_FORMATS, type ExportFormat, EXPORTS } from "../life/render/exports/export.ts";
import { DEFAULT_STEPS } from "../life/render/exports/options.ts";
import { UsageError } from "./flags.ts";
import type { LifeFlags } from "./life_flags.ts";

/** What a command line asks to be made of the world. */
export type Product = ExportFormat | "population" | "marked" | "fit" | "report" | "watch";

/** What a command line asks for, once it is checked for flags that contradict each other. */
export interface Plan {
  readonly product: Product;
  /** The generations to run first. */
  readonly first: bigint;
  /** How many more a GIF, a CSV or a strip covers, where the command line says. */
  readonly generations?: bigint;
  /** Whether those were given as `FIRST..LAST`, which ends on its last whole step. */
  readonly wholeSteps?: boolean;
  /** Whether a PNG or an SVG shows them side by side. */
  readonly strip?: boolean;
  /** Whether a report is to be JSON. */
  readonly json: boolean;
  /** The file to write; absent for standard output. */
  readonly output?: string;
}

const PICTURES: readonly Product[] = ["svg", "png", "gif"];

/** All that can be made of the picture of an elementary automaton, which is no world to run. */
const DIAGRAMS: readonly Product[] = [
  "ascii",
  "fit",
  "population",
  "cells",
  "life106",
  ...PICTURES,
];

const PICTURE_FLAGS = ["theme", "colors", "grid"] as const;
const ELEMENTARY_FLAGS = ["width", "first-row"] as const;
const FILE_FLAGS = [
  "rule",
  "rules",
  "pick",
  "soup",
  "terrain-x",
  "terrain-y",
  "window-x",
  "window-y",
  "marked",
] as const;

/** Works out what the flags ask for. `-v` is the default, so any other output replaces it. */
export function planOf(flags: LifeFlags): Plan {
  const output = flags.output === "-" || flags.output === "/dev/stdout" ? undefined : flags.output;
  const json = flags.json || flags.to === "json" || formatOfFile(output) === "json";
  const product = productOf(flags, output);
  if (product === "watch" && output) throw new UsageError("--watch cannot write to a file (-o)");
  const named = formatOfFile(output);
  if (named && PICTURES.includes(named) && !PICTURES.includes(product) && !flags.to) {
    throw new UsageError(`These flags ask for text, but ${output} is the name of a picture`);
  }
  if (flags.fit && ![...PICTURES, "fit", "watch"].includes(product)) {
    throw new UsageError("--fit scales only the printed view, --watch, and svg, png or gif");
  }

  if (!PICTURES.includes(product)) refuse(flags, PICTURE_FLAGS, "needs a picture: svg, png or gif");
  if (!flags.soup) refuse(flags, ["symmetry"], "needs --search N or --soup NAME");
  if (flags.marked) refuse(flags, ["colors"], "cannot change the faces of --marked");

  const { generation, elementary } = flags;
  const isRange = typeof generation === "object";
  const strip = isRange && elementary === undefined && (product === "svg" || product === "png");
  if (!strip) refuse(flags, ["columns"], "needs a strip: -g FIRST..LAST as svg or png");
  if (elementary !== undefined) {
    refuse(flags, FILE_FLAGS, "does not go with --elementary");
    if (DIAGRAMS.includes(product)) return { product, first: 0n, json, output };
    throw new UsageError(
      "--elementary draws a picture of every generation: as ascii, svg, png, gif, cells or life106",
    );
  }
  refuse(flags, ELEMENTARY_FLAGS, "needs --elementary N");
  refuse(flags, ["seed"], "needs --elementary N or --search N");
  if (isRange) {
    if (!strip && !(isExport(product) && EXPORTS[product].ranged)) {
      throw new UsageError(
        "A range of generations (-g FIRST..LAST) needs --to gif or --to csv, or svg or png for a strip",
      );
    }
    const { low, high } = generation;
    return { product, first: low, generations: high - low, wholeSteps: true, strip, json, output };
  }
  // A table of one row would be no use, so for a CSV `-g N` is `-g 0..N`.
  if (product === "csv") {
    return { product, first: 0n, generations: generation ?? DEFAULT_STEPS, json, output };
  }
  return { product, first: generation ?? 0n, json, output };
}

/** Refuses the first of some flags that the command line has, since it would do nothing. */
function refuse(flags: LifeFlags, names: readonly (keyof LifeFlags)[], reason: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new UsageError(`--${given} ${reason}`);
}

/** Whether a product is one of the formats of `--to`. */
export function isExport(product: Product): product is ExportFormat {
  return product in EXPORTS;
}

function productOf(flags: LifeFlags, output: string | undefined): Product {
  const report = flags.analyze ? "--analyze" : flags.census && "--census";
  const asked = new Map<Product, string>();
  if (flags.to) asked.set(flags.to, `--to ${flags.to}`);
  if (flags["life-file"]) asked.set("life", "-f");
  if (flags.json) asked.set("json", "--json");
  for (const name of ["population", "marked", "watch"] as const) {
    if (flags[name]) asked.set(name, `--${name}`);
  }
  const format = flags.to ?? formatOfFile(output);
  if (format && PICTURES.includes(format)) asked.delete("marked");
  if (report) asked.set("report", report).delete("json");
  if (asked.size > 1) asked.delete("ascii");
  if (asked.size > 1) {
    throw new UsageError(
      `${[...asked.values()].join(" and ")} ask for different things; choose one`,
    );
  }

  const [product = impliedBy(output, flags)] = asked.keys();
  return product === "ascii" && flags.fit ? "fit" : product;
}

function impliedBy(output: string | undefined, { view, fit }: LifeFlags): ExportFormat {
  const format = formatOfFile(output);
  if (format || !output || view || fit) return format ?? "ascii";
  const known = EXPORT_FORMATS.map((format) => `.${EXPORTS[format].extension}`).join(" ");
  throw new UsageError(
    `Cannot tell a format from the name ${output}. Add --to FORMAT, or end it in one of ${known}`,
  );
}

/** The format that the end of a file's name asks for, if any. */
export function formatOfFile(path: string | undefined): ExportFormat | undefined {
  const extension = path?.toLowerCase().match(/\.(\w+?)(\.gz)?$/)?.[1] ?? "";
  return EXPORT_FORMATS.find((format) => EXPORTS[format].extension === extension);
}
