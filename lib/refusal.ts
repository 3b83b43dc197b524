/** Where in a text a fault lies. Lines and columns count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
  /** The whole offending line, unclipped. */
  readonly text: string;
}

/**
 * Bad input, or a job past a stated limit. The message is written for the user; any other error is
 * a bug of ours.
 */
export class Refusal extends Error {
  override readonly name: string = "Refusal";

  constructor(message: string, readonly place?: Place) {
    super(message);
  }
}
