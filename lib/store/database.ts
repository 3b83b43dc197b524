import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { MB } from "../limits.ts";
import { explainFault, StorageFault } from "./fault.ts";
import { MIGRATIONS } from "./schema.ts";

/** "Tess" in ASCII. It marks a file as ours, so that another program's is never altered. */
const APPLICATION_ID = 0x54657373;

/** A wait for another program's lock holds up every visitor, so it is short. */
const LOCK_WAIT_MS = 250;

interface Options {
  /** Writes that would make the file larger are refused. */
  readonly storageMb?: number;
  readonly migrations?: readonly string[];
}

/**
 * The one SQLite file. A write that has returned survives the death of the process. Statements are
 * prepared once, and a full, locked or damaged file is thrown as a `StorageFault`.
 */
export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** Opens or creates the file (or `:memory:`) and brings its schema up to date. */
  constructor(path: string, { storageMb, migrations = MIGRATIONS }: Options = {}) {
    this.#sqlite = guard(() => new DatabaseSync(path));
    try {
      this.#execute(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
      const version = this.#checkVersion(migrations.length);
      this.#execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
      this.transaction(() => {
        for (const step of migrations.slice(version)) this.#execute(step);
        this.#execute(`PRAGMA application_id = ${APPLICATION_ID}`);
        this.#execute(`PRAGMA user_version = ${migrations.length}`);
      });
      if (storageMb) {
        const pages = Math.floor(storageMb * MB / this.#pragma("page_size"));
        this.#execute(`PRAGMA max_page_count = ${pages}`);
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** The first row of a query, if there is one. */
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return guard(() => this.#prepare(sql).get(...values) as Row | undefined);
  }

  /** Every row of a query. */
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return guard(() => this.#prepare(sql).all(...values) as Row[]);
  }

  /** Runs a statement and returns how many rows it changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return guard(() => Number(this.#prepare(sql).run(...values).changes));
  }

  /** Makes all the writes of a synchronous `action`, or none if it throws. */
  transaction<Result>(action: () => Result): Result {
    this.run("BEGIN IMMEDIATE");
    try {
      const result = action();
      this.run("COMMIT");
      return result;
    } finally {
      if (this.#sqlite.isTransaction) this.run("ROLLBACK");
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #checkVersion(newest: number): number {
    const isEmpty = !this.get("SELECT 1 FROM sqlite_schema");
    if (!isEmpty && this.#pragma("application_id") !== APPLICATION_ID) {
      throw new StorageFault("The database belongs to another program");
    }
    const version = this.#pragma("user_version");
    if (version > newest) {
      throw new StorageFault(
        `The database is from a newer Tessera: its schema is version ${version}, ` +
          `and this release reads up to ${newest}`,
      );
    }
    return version;
  }

  #pragma(name: string): number {
    return this.get<Record<string, number>>(`PRAGMA ${name}`)![name];
  }

  #execute(sql: string): void {
    guard(() => this.#sqlite.exec(sql));
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.#sqlite.prepare(sql));
    return statement;
  }
}

function guard<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw explainFault(error);
  }
}
