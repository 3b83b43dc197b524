// Reads the lesson's addresses and forms. lib/apps/lesson/addresses.ts writes the addresses.
import {
  type Board,
  type BoardCell,
  parseBoard,
  type Preset,
  PRESETS,
  SHEET,
} from "../../lib/apps/lesson/board.ts";
import { parseCloseUp, sheetOf } from "../../lib/apps/lesson/close_up.ts";
import {
  type Lesson,
  type LessonCommand,
  MAX_DELAY_MS,
  MAX_DRAWINGS,
  MAX_TURNS,
  OPENING,
} from "../../lib/apps/lesson/lesson.ts";
import { Refusal } from "../../lib/base/refusal.ts";
import { oneOf, quantity } from "../../lib/base/values.ts";
import { field, type Fields } from "../fields.ts";
import { readStroke } from "../stroke.ts";

const PRESET = oneOf(Object.keys(PRESETS) as Preset[], "");

function readGeneration(fields: Fields, name: string): number | undefined {
  return field(fields, name, "the generation", quantity(0, MAX_TURNS).parse);
}

function readPreset(fields: Fields): Preset | undefined {
  return field(fields, "case", "the test case", PRESET.parse);
}

function readSettings(fields: Fields): { maxTurns?: number; delayMs?: number } {
  return {
    maxTurns: field(fields, "max", "the maximum number of turns", quantity(1, MAX_TURNS).parse),
    delayMs: field(fields, "delay", "the delay", quantity(0, MAX_DELAY_MS).parse),
  };
}

function parseDrawings(text: string): Board[] {
  return text.split(".", MAX_DRAWINGS).map(parseBoard);
}

/**
 * Any start of a board's text is another board's text. So an address begins with `n`, the length of
 * the boards that it ends with, and a cut anywhere between shows. Without `n` nothing is checked.
 */
function checkLength({ n, kept = "", board = "" }: Fields): void {
  if (n === undefined || n === String(kept.length + board.length)) return;
  throw new Refusal("The link is cut short or mistyped, so its board is not whole. Copy it again");
}

/** The lesson that a query asks for. */
export function readLesson(query: Fields): Lesson {
  checkLength(query);
  const preset = readPreset(query);
  const { maxTurns = OPENING.maxTurns, delayMs = OPENING.delayMs } = readSettings(query);
  return {
    start: preset
      ? PRESETS[preset].board
      : field(query, "board", "the board", parseBoard) ?? OPENING.start,
    generation: readGeneration(query, "g") ?? 0,
    marked: query.marked === "1",
    furthest: readGeneration(query, "seen") ?? 0,
    running: query.run === "1",
    maxTurns,
    delayMs,
    drawings: field(query, "kept", "the drawings", parseDrawings) ?? [],
    closeUp: field(query, "large", "the view", parseCloseUp),
    explained: query.column === undefined ? undefined : readCell(query),
  };
}

/** The cells that were clicked or dragged over, in a picture that may show only a part of the board. */
function readCells(fields: Fields, { closeUp }: Lesson): BoardCell[] {
  const sheet = sheetOf(closeUp);
  return readStroke(fields, sheet)
    .map(({ column, row }) => ({ column: sheet.left + column, row: sheet.top + row }));
}

function readCell(fields: Fields): BoardCell {
  const read = (name: string, count: number): number =>
    field({ [name]: "", ...fields }, name, `the ${name}`, quantity(1, count).parse)! - 1;
  return { column: read("column", SHEET.columns), row: read("row", SHEET.rows) };
}

function readButton(fields: Fields, lesson: Lesson): LessonCommand | undefined {
  const preset = readPreset(fields);
  if (preset) return { name: "choose", preset };
  switch (fields.do) {
    case undefined:
      return undefined;
    case "go":
    case "pause":
    case "tick":
    case "advance":
    case "back":
    case "restart":
    case "restore":
    case "enlarge":
    case "shrink":
      return { name: fields.do };
    case "jump":
      return { name: "jump", generation: readGeneration(fields, "g") ?? 0 };
    case "draw":
      return { name: "draw", stroke: readCells(fields, lesson) };
    case "point":
      return { name: "explain", cell: readCells(fields, lesson)[0] };
    case "explain":
      return { name: "explain", cell: fields.column || fields.row ? readCell(fields) : undefined };
    case "flip":
      return { name: "draw", stroke: [readCell(fields)] };
    default:
      throw new Refusal("The lesson has no such command");
  }
}

/**
 * The commands of a form: its settings, and then its button's. Pause alone comes before the settings
 * are read, so that a mistyped one cannot keep the timer going.
 */
export function* readCommands(fields: Fields, lesson: Lesson): Generator<LessonCommand> {
  const button = readButton(fields, lesson);
  if (button?.name === "pause") yield button;
  yield { name: "set", ...readSettings(fields) };
  if (button && button.name !== "pause") yield button;
}
