import { randomInt } from "node:crypto";
import { Hono } from "hono";
import { linkToExercise } from "../../lib/apps/lesson/addresses.ts";
import { PRESETS } from "../../lib/apps/lesson/board.ts";
import {
  blank,
  exerciseOf,
  parseExercise,
  parseMarks,
  type Prediction,
  predictionAddress,
  type PredictionCommand,
  reducePrediction,
} from "../../lib/apps/lesson/prediction.ts";
import { Refusal } from "../../lib/base/refusal.ts";
import { wholeNumber } from "../../lib/base/values.ts";
import type { Fault } from "../../views/field.tsx";
import { cellId, predictionPage } from "../../views/lesson/prediction.tsx";
import { faultOf, field, type Fields, readForm } from "../fields.ts";
import { redirect, respond, wantsFragment } from "../respond.tsx";

const FIRST_EXERCISE = exerciseOf(PRESETS.glider.board)!;

function readPrediction(query: Fields): Prediction {
  const first = blank(field(query, "pattern", "the pattern", parseExercise) ?? FIRST_EXERCISE);
  const marks = field(query, "marks", "the marks", (text) => parseMarks(text, first.marks));
  return { ...first, marks: marks ?? first.marks, checked: query.checked === "1" };
}

function readCommand(fields: Fields, { marks }: Prediction): PredictionCommand {
  const at = field(fields, "cell", "a cell", wholeNumber(0, marks.states.length - 1).parse);
  if (at !== undefined) return { name: "mark", at };
  switch (fields.do) {
    case "check":
    case "clear":
    case "next":
      return { name: fields.do };
    case "random":
      return { name: "random", seed: randomInt(2 ** 32) };
    default:
      throw new Refusal("This page has no such command");
  }
}

function page(prediction: Prediction, fault?: Fault): ReturnType<typeof predictionPage> {
  return predictionPage({ prediction, fault, lessonLink: linkToExercise(prediction.exercise) });
}

/** "Predict, then check". The exercise and the pupil's marks are its address, so nothing is stored. */
export function predictionRoutes(): Hono {
  return new Hono()
    .get("/lesson/predict", (c) => respond(c, page(readPrediction(c.req.query()))))
    .post("/lesson/predict", async (c) => {
      const { fields } = await readForm(c);
      const before = readPrediction(c.req.query());
      try {
        const command = readCommand(fields, before);
        const after = reducePrediction(before, command);
        if (wantsFragment(c)) return respond(c, page(after));
        // The next page opens with the focus on the cell, which may need another press.
        const anchor = command.name === "mark" ? `#${cellId(command.at)}` : "";
        return redirect(c, predictionAddress(after) + anchor);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return respond(c, { ...page(before, faultOf(error, fields)), status: 422 });
      }
    });
}
