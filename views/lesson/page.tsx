import type { JSX } from "hono/jsx/jsx-runtime";
import { Live, Part } from "../live.tsx";
import { Board, Legend } from "./board.tsx";
import { Controls, FlipCell, type LessonProps, Menus, Progress } from "./controls.tsx";
import { Pictures } from "./pictures.tsx";
import { Status } from "./status.tsx";

function Timer({ scene: { lesson }, address }: LessonProps): JSX.Element {
  return <Live address={address} tickMs={lesson.running ? lesson.delayMs : undefined} />;
}

/** The whole lesson. */
export function LessonPage(props: LessonProps): JSX.Element {
  return (
    <div class="lesson">
      <Timer {...props} />
      <Pictures />
      <header class="stack">
        <h1>Marked generations</h1>
        <p class="muted">
          In Conway's Life, a cell's eight neighbours decide its fate. <b>Mark</b>{" "}
          shows every fate, and <b>Update</b> applies them all at once.
        </p>
        <Menus {...props} />
      </header>
      <div class="stage panel">
        <Controls {...props} />
        <Status {...props} />
        <div class="scroller" tabindex={0} role="group" aria-label="Board">
          <Board {...props} />
        </div>
        <footer>
          <Progress {...props} />
          <label class="fit">
            <input type="checkbox" id="fit" /> Fit to screen
          </label>
        </footer>
      </div>
      <div class="key stack">
        <h2 id="legend-title" class="eyebrow">Legend</h2>
        <Legend {...props} />
        <FlipCell {...props} />
      </div>
    </div>
  );
}

/** The pieces of the page that a command can change, by their ids. */
const CHANGING = {
  live: Timer,
  menus: Menus,
  controls: Controls,
  status: Status,
  board: Board,
  progress: Progress,
  legend: Legend,
  flip: FlipCell,
};

/** What htmx gets in reply to a command. */
export function LessonChanges(props: LessonProps): JSX.Element {
  return (
    <>
      {Object.entries(CHANGING).map(([id, Piece]) => (
        <Part id={id}>
          <Piece {...props} />
        </Part>
      ))}
    </>
  );
}
