import type { JSX } from "hono/jsx/jsx-runtime";

const GLAZES = ["clay", "gold", "jade", "lapis"];

/** Each door's emblem has a letter for a tile: the first of its glaze. */
const DOORS = [
  {
    address: "/life",
    title: "Open the workbench",
    about: "Draw a world or open a pattern file, run it to any generation, and ask what it is.",
    emblem: [".g.", "..g", "ggg"],
  },
  {
    address: "/lesson",
    title: "Take the lesson",
    about: "Learn the Game of Life by watching each cell meet its fate, one phase at a time.",
    emblem: [".l.", "gjg", ".l."],
  },
  {
    address: "/2048",
    title: "Play 2048",
    about: "Slide and merge the tiles, with undo, hints, replays and boards up to 7 by 7.",
    emblem: ["j..", "gj.", "clg"],
  },
];

/** The top of the home page: what this is, and the three ways in. */
export function Welcome(): JSX.Element {
  return (
    <>
      <section class="hero">
        <div>
          <h1>
            Simple rules, <em>endless worlds</em>
          </h1>
          <p>
            A tessera is one tile of a mosaic. Give each tile a rule about its neighbours, and
            gliders walk, guns fire and wires compute.
          </p>
        </div>
        <Mosaic rows={triangle(16)} />
      </section>
      <ul class="doors">
        {DOORS.map(({ address, title, about, emblem }) => (
          <li class="card">
            <Mosaic rows={emblem} />
            <a href={address}>{title}</a>
            <p>{about}</p>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Sierpinski's triangle, which is where Pascal's is odd, with a glaze to each band. */
function triangle(height: number): string[] {
  return Array.from(
    { length: height },
    (_, row) =>
      Array.from({ length: 2 * height - 1 }, (_, column) => {
        const place = (column - (height - 1 - row)) / 2;
        return (place & row) === place ? GLAZES[Math.floor(row * 4 / height)][0] : ".";
      }).join(""),
  );
}

function Mosaic({ rows }: { rows: readonly string[] }): JSX.Element {
  const tiles = (letter: string): string =>
    rows.flatMap((row, y) =>
      [...row].map((tile, x) => tile === letter ? `M${x}.2 ${y}.2h.6v.6h-.6z` : "")
    ).join("");
  return (
    <svg class="mosaic" viewBox={`0 0 ${rows[0].length} ${rows.length}`} aria-hidden="true">
      <path class="plaster" d={tiles(".")} />
      {GLAZES.map((glaze) => <path class={glaze} d={tiles(glaze[0])} />)}
    </svg>
  );
}
