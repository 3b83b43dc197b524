import type { JSX } from "hono/jsx/jsx-runtime";
import type { Direction } from "../../lib/2048/board.ts";
import { type Game, isLocked } from "../../lib/2048/game.ts";
import { type Field, FIELDS } from "../../lib/2048/settings.ts";

const LABELS: Record<Field, string> = {
  seed: "Seed",
  goal: "Goal value",
  size: "Grid side size",
  removal: "Random tile removal frequency",
};

const ARROWS: readonly (readonly [Direction, string])[] = [
  ["up", "Up"],
  ["left", "Left"],
  ["down", "Down"],
  ["right", "Right"],
];

export function Buttons({ game, auto = false }: { game: Game; auto?: boolean }): JSX.Element {
  const locked = isLocked(game);
  const waiting = game.stage === "hidden" || game.stage === "ready";
  return (
    <div class="buttons">
      <button
        id="start"
        type="submit"
        name="command"
        value="start"
        class={waiting ? "primary" : undefined}
        disabled={locked}
      >
        Start
      </button>
      <button id="pause" type="submit" name="command" value="pause" disabled={locked}>Pause</button>
      <button id="reset" type="submit" name="command" value="reset">Reset</button>
      <button id="undo" type="submit" name="command" value="undo">Undo</button>
      <button id="hint" type="submit" name="command" value="hint">Hint</button>
      <button
        id="auto"
        type="submit"
        name="command"
        value={auto ? "" : "auto"}
        aria-pressed={String(auto)}
      >
        Auto-play
      </button>
      {ARROWS.map(([direction, name]) => (
        <button
          id={direction}
          type="submit"
          name="command"
          value={direction}
          class={direction === game.news.hint ? "arrow primary" : "arrow"}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Fields({ game }: { game: Game }): JSX.Element {
  const { settings } = game.position;
  const locked = isLocked(game);
  return (
    <div class="fields">
      {FIELDS.map((field) => (
        <div class="field">
          <label for={field}>{LABELS[field]}</label>
          <input
            id={field}
            name={field}
            value={settings[field]}
            inputmode="numeric"
            disabled={locked}
          />
          <input type="hidden" name={`shown-${field}`} value={settings[field]} />
        </div>
      ))}
    </div>
  );
}

/** Whole sets of rules in one click, and other tiles under the same rules. */
export function Presets({ classic }: { classic: boolean }): JSX.Element {
  return (
    <div class="presets">
      <button type="submit" name="command" value="standard" aria-pressed={String(!classic)}>
        Standard
      </button>
      <button type="submit" name="command" value="classic" aria-pressed={String(classic)}>
        Classic
      </button>
      <button type="submit" name="command" value="shuffle" title="A new game from a random seed">
        Shuffle
      </button>
      <p>
        {classic ? "As in the original, one new tile in ten is a 4." : "Every new tile is a 2."}
      </p>
    </div>
  );
}
