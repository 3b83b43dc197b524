import type { Direction } from "../2048/board.ts";
import { chooseMove, type Question } from "../2048/player/player.ts";

/** The move for a hint or for auto-play, found within the question's budget of time. */
export function advise2048(question: Question): Direction | undefined {
  return chooseMove(question, () => performance.now());
}
