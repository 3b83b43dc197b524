// The tables of 2048. Nothing is cached: a move reads and writes the same few rows at any length.
//
// A shared replay must outlive the owner's Undo. So an action that is overwritten moves to
// `replaced_actions`, marked with the game's revision, and the revision goes up. The log as it was
// at any revision can then still be read.
import type { Database } from "../../platform/sqlite/database.ts";
import { type Action, type ActionLog, applyAction, type Game, isOpening } from "./game.ts";
import { type Position, rulesOf } from "./position.ts";

/** Every so many steps the position is kept too, so that reaching any step replays only a few. */
const CHECKPOINT_STEPS = 32;

/** About what SQLite needs for a row besides its text. A game's row has two indexes. */
const ROW_BYTES = { game: 200, action: 20 };

const DAY_MS = 86_400_000;
const SWEEP_EVERY_MS = 3_600_000;

export interface StoredGame {
  /** The short key that its actions are stored under. */
  readonly number: number;
  /** The name in its link, which cannot be guessed. */
  readonly id: string;
  readonly owner: string;
  /** Names the latest batch that was applied, so that one sent twice counts once. */
  readonly receipt: string;
  /** When it was last played. */
  readonly touched: number;
  /** How many batches of commands have overwritten an action. */
  readonly revision: number;
  readonly game: Game;
}

/** A browser's best scores under one set of rules; 0 where it has none. */
export interface BestScores {
  readonly unaided: number;
  /** With undo, hints or auto-play. */
  readonly assisted: number;
}

const SELECT = "SELECT number, id, owner, receipt, touched, game FROM games WHERE touched > ? AND";
/** The step alone does not tell, since New game adds an opening to the log even before any move. */
const HAS_MOVES = `EXISTS (
  SELECT 1 FROM game_actions AS log
  WHERE log.game = games.number AND log.step <= games.game ->> 'step' AND NOT log.opens
)`;
const SHOWS_TILES = "game ->> 'stage' != 'hidden'";
const NEWEST_FIRST = "touched DESC, number DESC";

/** The stored games and best scores. A game that is left alone for `keepDays` expires. */
export class GameStore {
  readonly #db: Database;
  readonly #keepMs: number;
  readonly #now: () => number;
  #sweptAt = -Infinity;

  constructor(db: Database, keepDays: number, now: () => number) {
    this.#db = db;
    this.#keepMs = keepDays * DAY_MS;
    this.#now = now;
  }

  find(id: string): StoredGame | undefined {
    return this.#read("id = ?", id);
  }

  /**
   * The game that a browser played last. So that a stray key on a new game's page loses nothing,
   * games with moves come first, and then those that show their tiles.
   */
  latest(owner: string): StoredGame | undefined {
    // One query that sorted by these would read all of the owner's games.
    const newest = (condition: string): StoredGame | undefined =>
      this.#read(`owner = ? AND ${condition} ORDER BY ${NEWEST_FIRST}`, owner);
    return this.playedLast(owner, 1)[0] ?? newest(SHOWS_TILES) ?? newest("TRUE");
  }

  /**
   * The owner's game with moves that was played last before `shown`. A game without moves has no
   * place in the order of play, so it leads to the last of all.
   */
  playedBefore(owner: string, shown?: StoredGame): StoredGame | undefined {
    const later = shown && this.#read(`number = ? AND ${HAS_MOVES}`, shown.number);
    return this.#read(
      `owner = ? AND ${HAS_MOVES} AND (touched, number) < (?, ?) ORDER BY ${NEWEST_FIRST}`,
      owner,
      later?.touched ?? Number.MAX_SAFE_INTEGER,
      later?.number ?? 0,
    );
  }

  /** The owner's games with moves, from the one that was played last. */
  playedLast(owner: string, count: number): StoredGame[] {
    return this.#readAll(
      `owner = ? AND ${HAS_MOVES} ORDER BY ${NEWEST_FIRST} LIMIT ?`,
      owner,
      count,
    );
  }

  /** Stores a game at step 0, and says about how many bytes that took. */
  create(id: string, owner: string, game: Game): { stored: StoredGame; bytes: number } {
    const touched = this.#now();
    const json = encode(game, 0);
    const { number } = this.#db.get<{ number: number }>(
      `INSERT INTO games (id, owner, receipt, game, touched) VALUES (?, ?, '', ?, ?)
       RETURNING number`,
      id,
      owner,
      json,
      touched,
    )!;
    const stored = { number, id, owner, receipt: "", touched, revision: 0, game };
    const log = this.logOf(stored);
    log.write(0, { open: game.position.settings }, game.position);
    return { stored, bytes: ROW_BYTES.game + json.length + log.bytesWritten };
  }

  update({ number, receipt, touched, revision, game }: StoredGame): void {
    const sql = "UPDATE games SET game = ?, receipt = ?, touched = ? WHERE number = ?";
    this.#db.run(sql, encode(game, revision), receipt, touched, number);
  }

  /** A game's log: as it is, or as it was at an earlier revision. */
  logOf(stored: StoredGame, revision: number = stored.revision): StoredLog {
    return new StoredLog(this.#db, stored.number, revision);
  }

  /** The best scores under the rules of a position. */
  bestScores(owner: string, position: Position): BestScores {
    const sql = "SELECT unaided, assisted FROM best_scores WHERE owner = ? AND rules = ?";
    return this.#db.get<BestScores>(sql, owner, rulesOf(position)) ?? { unaided: 0, assisted: 0 };
  }

  /** Keeps a game's score if it is the best of its kind. */
  offerScore(owner: string, { position, assisted }: Game): void {
    this.#db.run(
      `INSERT INTO best_scores (owner, rules, unaided, assisted) VALUES (?1, ?2, ?3, ?4)
       ON CONFLICT DO UPDATE SET unaided = max(unaided, ?3), assisted = max(assisted, ?4)`,
      owner,
      rulesOf(position),
      assisted ? 0 : position.score,
      assisted ? position.score : 0,
    );
  }

  /** Deletes expired games, and the best scores of browsers with none left; at most once an hour. */
  sweep(): void {
    const now = this.#now();
    if (now - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = now;
    if (this.#db.run("DELETE FROM games WHERE touched <= ?", now - this.#keepMs) === 0) return;
    this.#db.run("DELETE FROM best_scores WHERE owner NOT IN (SELECT owner FROM games)");
  }

  #read(condition: string, ...values: (string | number)[]): StoredGame | undefined {
    return this.#readAll(`${condition} LIMIT 1`, ...values)[0];
  }

  #readAll(condition: string, ...values: (string | number)[]): StoredGame[] {
    type Row = Omit<StoredGame, "game" | "revision"> & { game: string };
    const rows = this.#db.all<Row>(`${SELECT} ${condition}`, this.#now() - this.#keepMs, ...values);
    return rows.map((row) => {
      const { news: feedback, revision = 0, ...rest } = JSON.parse(row.game);
      return { ...row, revision, game: { ...rest, feedback } };
    });
  }
}

/** The column `game` holds the revision too, and calls the feedback `news`. */
function encode({ feedback, ...rest }: Game, revision: number): string {
  return JSON.stringify({ ...rest, news: feedback, revision });
}

/** One game's log at one revision. Undone actions stay in it, past the game's latest step. */
class StoredLog implements ActionLog {
  readonly #db: Database;
  readonly #game: number;
  #revision: number;
  readonly #firstRevision: number;
  bytesWritten = 0;

  constructor(db: Database, game: number, revision: number) {
    this.#db = db;
    this.#game = game;
    this.#revision = this.#firstRevision = revision;
  }

  /** One more than it was at first, once a write has replaced an action. */
  get revision(): number {
    return this.#revision;
  }

  write(step: number, action: Action, position: Position): void {
    const json = JSON.stringify(action);
    const checkpoint = step % CHECKPOINT_STEPS === 0 ? JSON.stringify(position) : null;
    const row = [this.#game, step, json, checkpoint] as const;
    const replaced = this.#db.run(
      `INSERT OR IGNORE INTO replaced_actions (game, step, revision, action, position)
       SELECT game, step, ?5, action, position FROM game_actions
       WHERE game = ?1 AND step = ?2 AND (action != ?3 OR position IS NOT ?4)`,
      ...row,
      this.#firstRevision,
    );
    if (replaced > 0) this.#revision = this.#firstRevision + 1;
    this.#db.run(
      `INSERT OR REPLACE INTO game_actions (game, step, action, position, opens)
       VALUES (?, ?, ?, ?, ?)`,
      ...row,
      Number(isOpening(action)),
    );
    this.bytesWritten += ROW_BYTES.action + json.length + (checkpoint?.length ?? 0);
  }

  actionAt(step: number): Action {
    return this.actions(step, step)[0];
  }

  /** The actions from one step to another, both included. */
  actions(first: number, last: number): Action[] {
    return this.#rows(first, last).map((row) => JSON.parse(row.action));
  }

  positionAt(step: number): Position {
    const [checkpoint, ...later] = this.#rows(step - step % CHECKPOINT_STEPS, step);
    return later
      .map((row): Action => JSON.parse(row.action))
      .reduce(applyAction, JSON.parse(checkpoint.position!) as Position);
  }

  /** The highest step that was ever written. */
  highestStep(): number {
    const sql = "SELECT max(step) AS step FROM game_actions WHERE game = ?";
    return this.#db.get<{ step: number }>(sql, this.#game)!.step;
  }

  /** The steps of the openings, in order. */
  openings(): number[] {
    // With min(), SQLite takes the other columns of a group from the row that has the minimum.
    return this.#db.all<{ step: number }>(
      `WITH older AS (
         SELECT step, action, min(revision) FROM replaced_actions
         WHERE game = ?1 AND revision >= ?2 GROUP BY step
       )
       SELECT step FROM older WHERE action -> 'open' IS NOT NULL
       UNION ALL
       SELECT step FROM game_actions INDEXED BY game_openings
       WHERE game = ?1 AND opens AND step NOT IN (SELECT step FROM older)
       ORDER BY step`,
      this.#game,
      this.#revision,
    ).map(({ step }) => step);
  }

  /** At each step, the first row that was replaced since this revision, or else the present one. */
  #rows(first: number, last: number): { action: string; position: string | null }[] {
    return this.#db.all(
      `SELECT coalesce(older.action, present.action) AS action,
         coalesce(older.position, present.position) AS position
       FROM game_actions AS present LEFT JOIN replaced_actions AS older
         ON older.game = ?1 AND older.step = present.step AND older.revision = (
           SELECT min(revision) FROM replaced_actions
           WHERE game = ?1 AND step = present.step AND revision >= ?2
         )
       WHERE present.game = ?1 AND present.step BETWEEN ?3 AND ?4 ORDER BY present.step`,
      this.#game,
      this.#revision,
      first,
      last,
    );
  }
}
