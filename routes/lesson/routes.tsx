import { type Context, Hono } from "hono";
import { addressOf, linkTo } from "../../lib/apps/lesson/addresses.ts";
import {
  type LessonCommand,
  type PlayedLesson,
  reduceLesson,
} from "../../lib/apps/lesson/lesson.ts";
import { GameRecords } from "../../lib/apps/lesson/records.ts";
import { FieldRefusal, Refusal } from "../../lib/base/refusal.ts";
import type { LessonProps } from "../../views/lesson/controls.tsx";
import { lessonPage } from "../../views/lesson/page.tsx";
import { requesterOf } from "../client.ts";
import type { Deps } from "../deps.ts";
import { faultOf, readForm } from "../fields.ts";
import { sendHandout } from "../handout.ts";
import { redirect, type Reply, respond, wantsFragment } from "../respond.tsx";
import { predictionRoutes } from "./prediction.tsx";
import { readCommands, readLesson } from "./requests.ts";

type Messages = Pick<LessonProps, "fault" | "notices">;

function show(c: Context, played: PlayedLesson, messages?: Messages, status?: 422): Reply {
  const [address, link] = [addressOf(played.lesson), linkTo(played.lesson)];
  return respond(c, { ...lessonPage({ played, address, link, ...messages }), status });
}

/** The lesson. Its state is its address, and each command is posted there. */
export function lessonRoutes(deps: Deps): Hono {
  const records = new GameRecords();
  const playAddress = (c: Context): Promise<PlayedLesson> =>
    records.play(readLesson(c.req.query()), c.req.raw.signal);

  async function readPasted(c: Context, text: string = ""): Promise<LessonCommand> {
    try {
      if (!text.trim()) throw new Refusal("Paste or type a pattern in the box first");
      return {
        name: "paste",
        ...await deps.workers.run("lessonPattern", text, requesterOf(c, deps)),
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { message, place } = error;
      const where = place ? `Line ${place.line}, column ${place.column}: ` : "";
      throw new FieldRefusal("pattern", where + message, place);
    }
  }

  return new Hono()
    .route("/", predictionRoutes())
    .get("/lesson/handout", async (c) => {
      const played = await playAddress(c);
      const { board, lesson: { generation } } = played;
      return await sendHandout(c, async (handout) => {
        if (board === "") throw new Refusal("The board is empty: choose or draw a pattern first");
        const job = { ...handout, board, generation };
        const how = { ...requesterOf(c, deps), long: true };
        return {
          ...await deps.workers.run("lessonHandout", job, how),
          stem: `lesson-${generation}`,
        };
      }, (fault) => show(c, played, { fault }, 422));
    })
    .get("/lesson", async (c) => show(c, await playAddress(c)))
    .post("/lesson", async (c) => {
      const { fields } = await readForm(c);
      let played = await playAddress(c);
      let messages: Messages = {};
      try {
        const commands = fields.do === "paste"
          ? [await readPasted(c, fields.pattern)]
          : readCommands(fields, played.lesson);
        for (const command of commands) {
          const { lesson, notices, obstacle } = reduceLesson(played, command);
          played = await records.play(lesson, c.req.raw.signal);
          messages = { notices, fault: obstacle && faultOf(obstacle, {}) };
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return show(c, played, { fault: faultOf(error, fields) }, 422);
      }
      // A redirect would lose what is said of a pasted pattern, or why the game cannot go on.
      const hasNews = fields.do === "paste" && messages.notices?.length || messages.fault;
      return wantsFragment(c) || hasNews
        ? show(c, played, messages)
        : redirect(c, addressOf(played.lesson));
    });
}
