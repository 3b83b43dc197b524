// The workbench's way to its database and its worker threads. It decides which worker runs a job and
// how a new world is stored; what a command means is decided in commands.ts.
import { MB } from "../../base/bytes.ts";
import { Refusal } from "../../base/refusal.ts";
import { isLarge } from "../../life/engines/checkpoints.ts";
import type { Box } from "../../life/pattern/geometry.ts";
import { type Camera, type Room, windowOf } from "../../life/render/camera.ts";
import type { ExportFormat } from "../../life/render/exports/export.ts";
import type { Handout } from "../../life/render/exports/handout.ts";
import type { Rule } from "../../life/rules/rule.ts";
import type { RuleAndGrid } from "../../life/rules/rulestring.ts";
import type { World } from "../../life/world.ts";
import type { Database } from "../../platform/sqlite/database.ts";
import type { StorageQuota } from "../../platform/sqlite/quota.ts";
import type { Input, Output, RunOptions, Workers } from "../../platform/threads/pool.ts";
import type { TaskControls, TaskState } from "../../platform/threads/task.ts";
import { costOf, type Edit, type MadeWorld } from "./edits.ts";
import type * as jobs from "./jobs.ts";
import { isLifted } from "./piece.ts";
import { isPortableData } from "./portable.ts";
import type { PiecePicture, Rendering } from "./rendering.ts";
import {
  editableText,
  encodeEdit,
  findText,
  findUndo,
  findWorld,
  type FullCopy,
  hasWorld,
  loadsQuickly,
  saveUndo,
  saveWorld,
  type StoredEdit,
} from "./store.ts";
import type { HeldUploads } from "./uploads.ts";
import { addressOf, DEFAULT_VIEW, restoreView, type View, withoutPiece } from "./view.ts";

type Jobs = typeof jobs;

/** A view of more samples than this, twice a full HD screen, takes long enough to hold up a tick. */
const MAX_QUICK_SAMPLES = 2 ** 22;

/** A quick worker is given no more work on a small world than this many generations. */
const MAX_QUICK_COST = 100n;

/** What the workbench needs of the server. */
export interface Resources {
  readonly db: Database;
  readonly quota: StorageQuota;
  readonly workers: Workers<Jobs>;
  readonly uploads: HeldUploads;
  readonly limits: Readonly<Record<"viewPixels" | "unpackedMb" | "workSeconds", number>>;
  /** The folders in which a rule's name is looked for. */
  readonly ruleDirectories?: readonly string[];
  readonly findExample: (slug: string) => { readonly text: string } | undefined;
}

/** Who makes a request. */
export interface Visitor {
  /** Whose share of the workers and the storage is used, and when their jobs are dropped. */
  readonly requester: RunOptions;
  readonly room: Room;
  /** How long the reply waits for a task before it shows the task's progress. */
  readonly waitMs: number;
}

/** The view that a command leads to, and what the visitor should be told about it. */
export interface Outcome {
  readonly view: View;
  readonly notices?: readonly string[];
}

/** A world that is ready to be stored. */
export interface StorableWorld extends MadeWorld {
  readonly row: FullCopy | StoredEdit;
}

/** Whether there is a world of this name, which is its origin and its own name: see `View.world`. */
export function worldExists({ db, findExample }: Resources, world: string): boolean {
  const [origin, name, ...rest] = world.split("/");
  if (rest.length > 0) return false;
  if (origin === "examples") return findExample(name) !== undefined;
  if (origin === "patterns") return isPortableData(name);
  return origin === "worlds" && hasWorld(db, name);
}

/** The database and the workers, as one visitor's request uses them. */
export class WorkbenchService {
  constructor(readonly resources: Resources, readonly visitor: Visitor) {}

  /** Renders a view or, if that is too far to reach in a moment, a generation on the way to it. */
  render(view: View, options: jobs.RenderHints = {}): Promise<Rendering> {
    const { room } = this.visitor;
    const input = { view, room, maxSamples: this.resources.limits.viewPixels, ...options };
    return this.#withWorld(view, (first, how) => this.run("render", { ...input, first }, how));
  }

  /** A view's camera, or the one that its world opens with. */
  async camera(view: View): Promise<Camera> {
    return view.camera ?? (await this.render(view)).camera;
  }

  /** The box around the cells of the generation in view, if it has any. */
  async boundingBox(view: View): Promise<Box | undefined> {
    const start = await this.start(view);
    return await this.run("measure", start, { long: isSlow(start) });
  }

  /** The picture of a view's piece. */
  async drawPiece(view: View, rendering: Rendering): Promise<PiecePicture> {
    const { camera, colors } = rendering;
    const input = await this.#pieceInput(view, rendering);
    const long = isSlow(input, input.pose.phase);
    return await this.run("drawPiece", { ...input, camera, colors }, { long });
  }

  /** The cells of a view's piece, as an edit holds them. */
  async packPiece(view: View): Promise<string> {
    const input = await this.#pieceInput(view, await this.render(view));
    return await this.run("packPiece", input, { long: isSlow(input, input.pose.phase) });
  }

  /** The view of a portable world that begins with the generation in view. */
  async portable(view: View): Promise<View> {
    const start = await this.start(view);
    const data = await this.run("makePortable", start, { long: isSlow(start) });
    return { ...view, world: `patterns/${data}`, generation: 0n };
  }

  /** The text of a view's world, for the editor: its own file, or else one written from its cells. */
  async editorText(view: View): Promise<string> {
    const { db, findExample } = this.resources;
    const [origin, name] = view.world.split("/");
    return (origin === "examples" ? findExample(name)?.text : findText(db, name)) ??
      await this.#withWorld(view, (first, how) => this.run("editorText", { view, first }, how));
  }

  /** The part of a camera's picture that fits in the room and has the most cells. */
  findCells(view: View, camera: Camera): Promise<Box> {
    const input = { view, camera, room: this.visitor.room };
    return this.#withWorld(view, (first, how) => this.run("findCells", { ...input, first }, how));
  }

  /** The number of the generation at which a view's world begins. */
  firstGeneration(view: View): Promise<bigint> {
    return this.#withWorld(view, (first, how) => this.run("firstGeneration", { view, first }, how));
  }

  /** Where a job is to start from, to reach a view's generation. */
  async start(view: View): Promise<jobs.WantedGeneration> {
    const from = await this.#withWorld(
      view,
      (first, how) => this.run("nearest", { view, first }, how),
    );
    return { from, generation: view.generation };
  }

  /** Changes the generation in view, which makes a new world. */
  async edit(view: View, edit: Edit): Promise<Outcome> {
    const start = await this.start(view);
    const long = start.from.generation < start.generation || edit.kind === "new" ||
      edit.kind === "rule" && edit.definition !== undefined ||
      edit.kind !== "draw" && isSlow(start, costOf(edit));
    const made = await this.run("edit", { ...start, edit }, { long });

    const { world } = made;
    const result = { world, elapsed: world.generation - await this.firstGeneration(view) };
    // An example may change from one release to the next, so nothing is stored as an edit of one.
    const [origin, parent] = view.world.split("/");
    const row = origin === "worlds"
      ? encodeEdit(this.resources.db, parent, result, edit)
      : undefined;
    const stored = row ?? await this.run("encode", { world }, { long: isLarge(world) });
    return await this.adopt(view, { ...made, row: stored });
  }

  /** Reads a rulestring, which may name the table of the `present` rule or one of the server's. */
  parseRule(text: string, { definition }: Rule): Promise<RuleAndGrid> {
    const directories = this.resources.ruleDirectories ?? [];
    const long = definition !== undefined || directories.length > 0;
    return this.run("readRule", { text, definition, directories }, { long });
  }

  /** The world of a file, which takes `defaultRule` if it names none. */
  async read(upload: jobs.Upload, defaultRule?: RuleAndGrid): Promise<StorableWorld> {
    const maxBytes = this.resources.limits.unpackedMb * MB;
    const directories = this.resources.ruleDirectories ?? [];
    // Even a short file may stand for very many cells.
    const made = await this.run("open", { ...upload, maxBytes, defaultRule, directories }, {
      long: true,
    });
    const text = editableText(upload.bytes);
    const copy = await this.run("encode", { world: made.world, text }, { long: true });
    return { ...made, row: copy };
  }

  /** Stores a new world, and gives its name. */
  async store({ world, row }: StorableWorld): Promise<string> {
    const { db, quota } = this.resources;
    db.transaction(() => quota.charge(this.visitor.requester.client, saveWorld(db, row)));
    const view = { ...DEFAULT_VIEW, world: `worlds/${row.key}` };
    await this.run("keep", { view, first: world }, { key: view.world });
    return view.world;
  }

  /** Stores the selected cells as a world of their own, and gives its name and the box around them. */
  async storePart(view: View, selection: Box): Promise<{ source: string; box: Box }> {
    const start = await this.start(view);
    const { world, box } = await this.run("copyPart", { ...start, selection }, {
      long: isSlow(start),
    });
    const row = await this.run("encode", { world }, { long: isLarge(world) });
    return { source: await this.store({ world, row, warnings: [] }), box };
  }

  /** Stores a new world and the way back from it, and moves the view there. */
  async adopt(view: View, made: StorableWorld): Promise<Outcome> {
    const next = this.turnTo(view, await this.store(made));
    const { generation } = made.world;
    return { view: { ...next, ...made.moved, generation }, notices: made.warnings };
  }

  /** The view of another world's first generation, from which Undo leads back. */
  turnTo(view: View, world: string): View {
    const undo = this.remember({ ...view, redo: undefined });
    const changes = { undo, redo: undefined, isPasted: false, task: undefined };
    return { ...withoutPiece(view), world, generation: 0n, ...changes };
  }

  /** Stores a view at rest, for Undo or Redo to lead to, and gives its key. */
  remember(view: View): string {
    const { db, quota } = this.resources;
    const address = addressOf({ ...withoutPiece(view), running: false, task: undefined });
    return db.transaction(() => {
      const { key, bytes } = saveUndo(db, address);
      quota.charge(this.visitor.requester.client, bytes);
      return key;
    });
  }

  /** The view that was remembered under a key, with the settings of the `present` one. */
  recall(key: string | undefined, present: View): View | undefined {
    const address = key && findUndo(this.resources.db, key);
    return address ? restoreView(address, present) : undefined;
  }

  /** Makes a file of a view, or of its selection. A still picture shows the view's window, and a CSV the run so far. */
  async export(view: View, format: ExportFormat): Promise<jobs.Download> {
    const { camera, zoom, step, generation, selection } = view;
    const { cellSize, scale } = camera ?? zoom ?? {};
    const start = await this.start(format === "csv" ? { ...view, generation: 0n } : view);
    const elapsed = generation - start.from.generation;
    const generations = format === "csv" && elapsed > 0n ? elapsed : undefined;
    const isStill = format === "png" || format === "svg";
    const inView = isStill && camera ? windowOf(camera) : undefined;
    const options = { cellSize, inView, fit: !inView || scale !== 0, step, generations };
    return await this.run("download", { ...start, selection, format, options }, {
      long: true,
    });
  }

  /** Makes a picture for paper of a view's whole pattern, or of its selection. */
  async handout(view: View, { format, options }: Handout): Promise<jobs.Download> {
    const { step, selection } = view;
    const generations = (options.generations ?? 0n) * step;
    const input = { selection, format, options: { ...options, fit: true, step, generations } };
    return await this.run("download", { ...await this.start(view), ...input }, { long: true });
  }

  /** Runs a job for this visitor. */
  run<Name extends keyof Jobs>(
    name: Name,
    input: Input<Jobs[Name]>,
    how: RunOptions,
  ): Promise<Output<Jobs[Name]>> {
    return this.resources.workers.run(name, input, { ...this.visitor.requester, ...how });
  }

  /**
   * Starts `work` as the view's task, unless that is under way already, and waits a little for it.
   * A task outlives the request that began it, so its jobs stop with the task and not with the request.
   */
  follow<Result>(
    view: View,
    work: (service: WorkbenchService) => Promise<Result>,
    waitMs: number = this.visitor.waitMs,
  ): Promise<TaskState<Result>> {
    const { resources, visitor } = this;
    const start = (controls: TaskControls): Promise<Result> => {
      const requester = { ...visitor.requester, ...controls };
      return work(new WorkbenchService(resources, { ...visitor, requester }));
    };
    return resources.workers.follow(taskName(view), start, waitMs, visitor.requester.signal);
  }

  /** Stops the view's task, and forgets its result. */
  cancel(view: View): void {
    this.resources.workers.cancel(taskName(view));
  }

  async #pieceInput(view: View, { rule, grid }: RuleAndGrid): Promise<jobs.PieceInput> {
    const held = { pose: view.piece!, over: view.over!, rule, grid };
    if (isLifted(held.pose)) return { ...await this.start(view), box: view.selection, ...held };
    const { from } = await this.start({ ...DEFAULT_VIEW, world: held.pose.source });
    return { from, generation: from.generation, ...held };
  }

  /** Asks the worker that caches a view's world, and asks again with the world if it is not there. */
  async #withWorld<Result>(
    { world, camera }: View,
    ask: (first: World | undefined, how: RunOptions) => Promise<Result | undefined>,
  ): Promise<Result> {
    const heavy = camera && camera.width * camera.height > MAX_QUICK_SAMPLES;
    const how = { key: world, heavy };
    return await ask(undefined, how) ?? (await ask(await this.#load(world), how))!;
  }

  #load(world: string): Promise<World> {
    const { db, findExample } = this.resources;
    const [origin, name] = world.split("/");
    // Even a short file may stand for very many cells.
    if (origin === "patterns") return this.run("loadPortable", name, { long: true });
    const source = origin === "examples" ? findExample(name)?.text : findWorld(db, name);
    if (!source) throw new Refusal("That world is not on this server");
    const isQuick = typeof source === "string" || loadsQuickly(source);
    return this.run("load", source, isQuick ? { key: world } : { long: true });
  }
}

/** Whether a job that reaches a generation, and then does the work of `cost` more, needs a long worker. */
function isSlow({ from, generation }: jobs.WantedGeneration, cost = 0n): boolean {
  return isLarge(from) || generation - from.generation + cost > MAX_QUICK_COST;
}

/**
 * The name under which the pool knows a view's task. It includes the generation in view, except for a
 * leap, whose result does not depend on that.
 */
function taskName({ world, generation, task }: View): string {
  return [task?.id, task?.goal, world, typeof task?.goal === "string" && generation].join(" ");
}
