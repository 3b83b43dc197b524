// An address holds a whole lesson, so that a reload, a link or a restart of the server loses nothing.
import { centred, presetOf } from "./board.ts";
import { CLOSEST, formatCloseUp } from "./close_up.ts";
import { type Lesson, OPENING } from "./lesson.ts";
import type { Exercise } from "./prediction.ts";

/** The address of a lesson. It leaves out whatever is the same as when the lesson opens. */
export function addressOf(lesson: Lesson): string {
  const { start, generation, furthest, maxTurns, delayMs, closeUp, explained } = lesson;
  const preset = presetOf(start);
  const board = preset === "user-defined" ? start : "";
  const kept = lesson.drawings.join(".");
  const query = [
    (kept || board) && `n=${kept.length + board.length}`,
    preset !== "user-defined" && `case=${preset}`,
    generation > 0 && `g=${generation}`,
    lesson.marked && "marked=1",
    furthest > Math.min(generation, maxTurns) && `seen=${furthest}`,
    maxTurns !== OPENING.maxTurns && `max=${maxTurns}`,
    delayMs !== OPENING.delayMs && `delay=${delayMs}`,
    closeUp && `large=${formatCloseUp(closeUp)}`,
    explained && `column=${explained.column + 1}&row=${explained.row + 1}`,
    lesson.running && "run=1",
    kept && `kept=${kept}`,
    board && `board=${board}`,
  ].filter(Boolean).join("&");
  return `/lesson${query && "?"}${query}`;
}

/** The address to give to someone else: with the timer stopped, and no drawings but the one shown. */
export function linkTo(lesson: Lesson): string {
  return addressOf({ ...lesson, running: false, drawings: [] });
}

/** The address of the lesson with an exercise's pattern on its board, ready to be drawn on. */
export function linkToExercise(exercise: Exercise): string {
  return addressOf({ ...OPENING, start: centred(...exercise), closeUp: CLOSEST });
}
