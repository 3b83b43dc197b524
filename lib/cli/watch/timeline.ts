import { Simulation } from "../../life/simulation.ts";
import type { World } from "../../life/world.ts";

/**
 * A run that can go back. It keeps earlier generations, ever further apart into the past, so that a
 * short step back is cheap and memory grows only with the logarithm of the run's length.
 */
export class Timeline {
  /** Oldest first. The last is where the simulation stands. */
  #kept: World[];
  #simulation: Simulation;
  #rewound = false;

  constructor(first: World, private readonly memoryMb?: number) {
    this.#kept = [first];
    this.#simulation = new Simulation(first, { memoryMb });
  }

  /** Moves toward a generation, no earlier than the first, and returns the one reached in time. */
  seek(generation: bigint, deadline: number): World {
    if (generation < this.#now.generation) {
      this.#kept = this.#kept.filter((world) => world.generation <= generation);
      this.#simulation = new Simulation(this.#now, { memoryMb: this.memoryMb });
      this.#rewound = true;
    }
    while (this.#now.generation < generation) {
      const distance = generation - this.#now.generation;
      // One step back tends to bring another, so come by halves and keep each stop on the way.
      this.#simulation.advance(this.#rewound ? (distance + 1n) / 2n : distance, deadline);
      this.#keep(this.#simulation.world());
      if (performance.now() > deadline) break;
    }
    if (this.#now.generation === generation) this.#rewound = false;
    return this.#now;
  }

  get #now(): World {
    return this.#kept[this.#kept.length - 1];
  }

  #keep(world: World): void {
    const kept = this.#kept;
    if (world.generation === this.#now.generation) return;
    kept.push(world);
    for (let i = kept.length - 2; i > 0; i--) {
      const gap = kept[i + 1].generation - kept[i - 1].generation;
      if (gap <= world.generation - kept[i + 1].generation) kept.splice(i, 1);
    }
  }
}
