// What the workbench runs on worker threads.
//
// A job that takes a `Cached` names its world, and goes to the quick worker that has that world in
// its cache. Any other job is handed all that it needs, and keeps nothing.
import { MB } from "../../base/bytes.ts";
import { LruCache } from "../../base/cache.ts";
import { Refusal } from "../../base/refusal.ts";
import { Checkpoints } from "../../life/engines/checkpoints.ts";
import { readWorld } from "../../life/formats/read.ts";
import { folderOfFiles } from "../../life/formats/shared/rule_files.ts";
import { translate } from "../../life/pattern/cells.ts";
import type { Box, Position } from "../../life/pattern/geometry.ts";
import type { Grid } from "../../life/pattern/grid.ts";
import { boundingBox, population } from "../../life/pattern/measure.ts";
import {
  busiestPart,
  type Camera,
  fitCamera,
  openingCamera,
  type Room,
  withTiling,
} from "../../life/render/camera.ts";
import {
  type ExportedFile,
  type ExportFormat,
  exportWorld,
} from "../../life/render/exports/export.ts";
import type { ExportOptions } from "../../life/render/exports/options.ts";
import { pictureBox } from "../../life/render/tiling.ts";
import type { Rule } from "../../life/rules/rule.ts";
import type { Color } from "../../life/rules/states.ts";
import { parseRule, type RuleAndGrid } from "../../life/rules/rulestring.ts";
import { ownTableOf, type RuleFolder } from "../../life/rules/tables/find.ts";
import { LIFE } from "../../life/rules/families/life_like.ts";
import type { World } from "../../life/world.ts";
import { readInFolder } from "../../platform/folder.ts";
import type { JobContext, Progress } from "../../platform/threads/job.ts";
import { applyEdit, type Edit, type MadeWorld, packCells } from "./edits.ts";
import { type Boxed, carriedTo, partOf, type Pose, posed, underRule } from "./piece.ts";
import { type Count, countOf, PopulationHistory } from "./populations.ts";
import { fromPortable, readableFileOf, toPortable } from "./portable.ts";
import {
  type CensusReport,
  censusReportOf,
  formatCount,
  type PiecePicture,
  piecePictureOf,
  type Rendering,
  renderingOf,
} from "./rendering.ts";
import { rowsOf } from "./rows.ts";
import {
  decodeWorld,
  encodeWorld,
  type FullCopy,
  MAX_EDITOR_CHARACTERS,
  type StoredWorld,
  withShortNotes,
} from "./store.ts";
import { readTableText } from "./tables.ts";
import type { View } from "./view.ts";

/** Other visitors share a quick worker, so a generation that takes longer is left to a long one. */
const QUICK_MS = 100;

/** A world holds more memory than it can measure, so a worker caches no more than this many. */
const MAX_CACHED_WORLDS = 100;

/** One world's checkpoints take at most this share of the cache, to leave room for others' worlds. */
const MAX_CACHE_SHARE = 1 / 3;

/** Past this many cells no text is written for the editor, since it would seldom be short enough. */
const MAX_EDITOR_CELLS = 50_000n;

/** What a worker keeps of one world. */
interface CacheEntry {
  readonly checkpoints: Checkpoints;
  readonly history: PopulationHistory;
}

/** The worlds that this worker used last, by the name that a view gives them. */
let cache: LruCache<string, CacheEntry> | undefined;

/** Names a world in a worker's cache. If it is not there, the job answers `undefined`. */
interface Cached {
  readonly view: View;
  /** The world itself, to be cached if it is missing. */
  readonly first?: World;
}

/** What a rendering depends on besides its view. */
export interface RenderHints {
  /** Points the camera at the whole pattern. */
  readonly fit?: boolean;
  /** The leap that has reached the view's generation. */
  readonly leap?: Leap;
}

/** What a long worker hands back from a far generation: checkpoints near it, and counts on the way. */
export interface Leap {
  readonly worlds: readonly World[];
  readonly counts: readonly Count[];
}

/** A generation at hand, and the one that is wanted, which is the same or later. */
export interface WantedGeneration {
  readonly from: World;
  readonly generation: bigint;
}

/** All that a piece's cells depend on. */
export interface PieceInput extends WantedGeneration {
  /** The part of the source that it is, if it is not the whole. */
  readonly box?: Box;
  readonly pose: Pose;
  readonly over: Position;
  /** The rule and the grid of the world that it floats over. */
  readonly rule: Rule;
  readonly grid: Grid;
}

/** A world's file, and the world's name to call it by. */
export interface Download extends ExportedFile {
  readonly name?: string;
}

function withCached<Output>(
  { view, first }: Cached,
  { memoryMb }: JobContext,
  use: (entry: CacheEntry) => Output,
): Output | undefined {
  // The other half of the worker's memory is for the simulation that is running.
  const maxBytes = memoryMb * MB / 2;
  cache ??= new LruCache(
    maxBytes,
    ({ checkpoints, history }) =>
      Math.max(checkpoints.bytes + history.bytes, maxBytes / MAX_CACHED_WORLDS),
  );
  const entry = cache.get(view.world) ?? (first && {
    checkpoints: new Checkpoints(first, { memoryMb, maxBytes: maxBytes * MAX_CACHE_SHARE }),
    history: new PopulationHistory(countOf(first)),
  });
  if (!entry) return undefined;
  try {
    return use(entry);
  } finally {
    // Setting it again has it weighed again.
    cache.set(view.world, entry);
  }
}

/** Caches a world that has just been made, so that it need not be loaded. */
export function keep(input: Required<Cached>, context: JobContext): void {
  withCached(input, context, () => {});
}

/** Renders a view or, if that is too far to reach in a moment, a generation on the way to it. */
export function render(
  input: Cached & RenderHints & { readonly room: Room; readonly maxSamples: number },
  context: JobContext,
): Rendering | undefined {
  const { view, room, fit, leap } = input;
  return withCached(input, context, ({ checkpoints, history }) => {
    for (const world of leap?.worlds ?? []) checkpoints.keep(world);
    for (const count of leap?.counts ?? []) history.add(count);
    const deadline = performance.now() + QUICK_MS;
    const world = checkpoints.seek(view.generation, {
      step: view.step,
      goOn: () => performance.now() < deadline,
      onStop: (world) => world.generation < view.generation && history.add(countOf(world)),
    });
    const count = countOf(world);
    history.add(count);
    const camera = fit && count.population > 0n
      ? fitCamera(pictureBox({ ...world, window: undefined }), room, world.rule)
      : withTiling(
        view.camera ?? openingCamera(world, room, input.maxSamples, view.zoom),
        world.rule,
      );
    const rows = rowsOf(checkpoints.first, world.generation, camera);
    return { ...renderingOf(world, camera, count, history.graphUntil(count)), rows };
  });
}

/** Where to scroll a picture that outgrows the room, so that it shows cells and not an empty patch. */
export function findCells(
  input: Cached & { readonly camera: Camera; readonly room: Room },
  context: JobContext,
): Box | undefined {
  const { view, camera, room } = input;
  return withCached(
    input,
    context,
    ({ checkpoints }) => busiestPart(checkpoints.nearest(view.generation), camera, room),
  );
}

/** The number of the generation at which a world begins. */
export function firstGeneration(input: Cached, context: JobContext): bigint | undefined {
  return withCached(input, context, ({ checkpoints }) => checkpoints.first.generation);
}

/** The latest generation at hand on the way to a view's. */
export function nearest(input: Cached, context: JobContext): World | undefined {
  const { generation } = input.view;
  return withCached(input, context, ({ checkpoints }) => checkpoints.nearest(generation));
}

/** A world's first generation as text for the editor, or "" if that is too long. */
export function editorText(input: Cached, context: JobContext): string | undefined {
  const world = withCached(input, context, ({ checkpoints }) => checkpoints.first);
  if (!world) return undefined;
  if (population(world.cells) > MAX_EDITOR_CELLS) return "";
  return readableFileOf(world, MAX_EDITOR_CHARACTERS) ?? "";
}

function progressOf(done: bigint, total: bigint): Progress {
  const fraction = Number(done * 1000n / (total || 1n)) / 1000;
  return { fraction, text: `${formatCount(done)} of ${formatCount(total)}` };
}

/** For `Checkpoints.seek`: goes on to the goal, and reports how far it has come. */
function reporting(goal: bigint, context: JobContext): (reached: bigint) => boolean {
  return (reached) => {
    context.report(progressOf(reached, goal));
    return true;
  };
}

function worldAt({ from, generation }: WantedGeneration, context: JobContext): World {
  return new Checkpoints(from, { memoryMb: context.memoryMb, team: context.team })
    .seek(generation, { goOn: reporting(generation, context) });
}

type Selected = Pick<View, "selection">;

function selectedAt(input: WantedGeneration & Selected, context: JobContext): World {
  const world = worldAt(input, context);
  return input.selection ? partOf(world, input.selection) : world;
}

/** Runs to a far generation, for `render` to take over from. */
export function leap(
  { from, generation, step }: WantedGeneration & { readonly step: bigint },
  context: JobContext,
): Leap {
  const checkpoints = new Checkpoints(from, { memoryMb: context.memoryMb, team: context.team });
  const counts: Count[] = [];
  checkpoints.seek(generation, {
    step,
    goOn: reporting(generation, context),
    onStop: (world) => counts.push(countOf(world)),
  });
  return { worlds: [from, ...checkpoints.leadingTo(generation, step)], counts };
}

/** Reads a stored world, or the text of an example. */
export async function load(source: StoredWorld | string, context: JobContext): Promise<World> {
  context.report({ text: "Preparing the picture" });
  if (typeof source !== "string") return await decodeWorld(source, context.memoryMb);
  return (await readWorld(new TextEncoder().encode(source))).world;
}

/** A visitor's file, or the text that they typed or pasted. */
export interface Upload {
  readonly bytes: Uint8Array;
  readonly fileName?: string;
  /** The path of the pattern to open, if the file is a zip. */
  readonly pick?: string;
  /** The rule table that the visitor has supplied for it. */
  readonly definition?: string;
}

/** The folders of rule files that the server was started with. */
interface Directories {
  readonly directories: readonly string[];
}

/** The server's folders as one, since their paths are no business of a visitor's. */
function onServer(directories: readonly string[]): RuleFolder[] {
  const read = (name: string, maxBytes: number): Uint8Array | undefined =>
    directories.values().map((folder) => readInFolder(folder, name, maxBytes)).find(Boolean);
  return directories.length > 0 ? [folderOfFiles("among this server's rules", read)] : [];
}

/** Reads a rulestring. `definition` is the table of the world's present rule. */
export function readRule(
  input: Directories & { readonly text: string; readonly definition?: string },
): RuleAndGrid {
  return parseRule(input.text, [...ownTableOf(input), ...onServer(input.directories)]);
}

/** Reads the text of the rule table editor. */
export function readTable({ bytes }: Upload): Rule {
  return readTableText(bytes);
}

/** Reads an upload. One that names no rule takes `defaultRule`, or else Life. */
export async function open(
  { bytes, directories, ...options }: Upload & Directories & {
    readonly maxBytes: number;
    readonly defaultRule?: RuleAndGrid;
  },
  context: JobContext,
): Promise<MadeWorld> {
  context.report({ text: "Reading the file" });
  const ruleFolders = [
    ...ownTableOf(options),
    ...ownTableOf(options.defaultRule?.rule ?? {}),
    ...onServer(directories),
  ];
  const { world, warnings, ruleAssumed } = await readWorld(bytes, { ...options, ruleFolders });
  const { rulestring } = world.rule;
  if (ruleAssumed && rulestring !== LIFE.rulestring) {
    warnings.push(`The text names no rule, so the rule stays ${rulestring}`);
  }
  const kept = withShortNotes({ ...world, name: world.name ?? options.fileName });
  return { world: kept.world, warnings: [...warnings, ...kept.warnings] };
}

/** Makes a new world by changing a generation of another. */
export function edit(
  input: WantedGeneration & { readonly edit: Edit },
  context: JobContext,
): MadeWorld {
  return applyEdit(worldAt(input, context), input.edit, context.memoryMb);
}

function pieceOf(input: PieceInput, context: JobContext): Boxed & { readonly world: World } {
  const world = carriedTo(underRule(worldAt(input, context), input.rule), input.grid);
  const box = input.box ?? boundingBox(world.cells);
  if (!box) throw new Refusal("That pattern has no cells to place");
  return { world, ...posed(world, box, input.pose, input.over, context.memoryMb) };
}

/** Draws a piece as a camera would see it, in the colours of the world that it floats over. */
export function drawPiece(
  input: PieceInput & { readonly camera: Camera; readonly colors: readonly Color[] },
  context: JobContext,
): PiecePicture {
  const { world, ...piece } = pieceOf(input, context);
  return piecePictureOf({ ...world, colors: input.colors }, piece, input.over, input.camera);
}

/** The cells of a piece around the origin, as an edit holds them. */
export function packPiece(input: PieceInput, context: JobContext): string {
  const { over, rule } = input;
  return packCells(translate(pieceOf(input, context).cells, -over.x, -over.y), rule);
}

/** The selected cells as a world of their own, and the box around them. */
export function copyPart(
  input: WantedGeneration & Selected,
  context: JobContext,
): { readonly world: World; readonly box: Box } {
  const world = selectedAt(input, context);
  const box = boundingBox(world.cells);
  if (!box) throw new Refusal("The selection has no cells to clone");
  return { world, box };
}

/** The box around a generation's cells, if it has any. */
export function measure(start: WantedGeneration, context: JobContext): Box | undefined {
  return boundingBox(worldAt(start, context).cells);
}

/** The data of a portable link to a generation. */
export function makePortable(start: WantedGeneration, context: JobContext): string {
  return toPortable(worldAt(start, context));
}

/** Reads the world of a portable link. */
export function loadPortable(data: string, context: JobContext): Promise<World> {
  return fromPortable(data, context.memoryMb);
}

/** Makes the full copy of a world. */
export function encode(
  { world, text }: { readonly world: World; readonly text?: string },
  context: JobContext,
): Promise<FullCopy> {
  context.report({ text: "Storing the world" });
  return encodeWorld(world, text);
}

/** Analyses a generation, or the selected part of it, and takes its census. */
export function identify(input: WantedGeneration & Selected, context: JobContext): CensusReport {
  return censusReportOf(selectedAt(input, context), input.selection !== undefined, {
    memoryMb: context.memoryMb,
    onProgress: (made) => context.report({ text: `${formatCount(made)} generations on` }),
  });
}

/** Writes a generation as a file. */
export async function download(
  input: WantedGeneration & Selected & {
    readonly format: ExportFormat;
    readonly options: ExportOptions;
  },
  context: JobContext,
): Promise<Download> {
  const world = selectedAt(input, context);
  const written = await exportWorld(
    world,
    input.format,
    {
      ...input.options,
      memoryMb: context.memoryMb,
      team: context.team,
      onProgress: (done, total) => context.report(progressOf(done, total)),
    },
  );
  return { ...written, name: world.name };
}
