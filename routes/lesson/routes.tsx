import { type Context, Hono } from "hono";
import { Histories } from "../../lib/life/lesson/history.ts";
import {
  generationNeeded,
  type Lesson,
  type Scene,
  sceneOf,
} from "../../lib/life/lesson/lesson.ts";
import { Refusal } from "../../lib/refusal.ts";
import type { Fault } from "../../views/lesson/controls.tsx";
import { LessonChanges, LessonPage } from "../../views/lesson/page.tsx";
import { FieldRefusal, postedFields } from "../fields.ts";
import { redirect, respond, wantsFragment } from "../respond.tsx";
import { addressOf, readLesson } from "./address.ts";
import { obey } from "./commands.ts";

/** A long history is played in slices of this length, so that other visitors do not wait for it. */
const SLICE_MS = 2;

function show(c: Context, scene: Scene, fault?: Fault): Response | Promise<Response> {
  const props = { scene, address: addressOf(scene.lesson), fault };
  return respond(c, {
    title: "The lesson: marked generations",
    section: "/lesson",
    stylesheet: "lesson.css",
    script: "lesson.js",
    status: fault ? 422 : 200,
    content: <LessonPage {...props} />,
    fragment: <LessonChanges {...props} />,
  });
}

/** The lesson. Its state is its address, and each command is posted there. */
export function lessonRoutes(): Hono {
  const histories = new Histories();

  async function play(lesson: Lesson): Promise<Scene> {
    for (;; await new Promise((resolve) => setTimeout(resolve))) {
      const history = histories.of(lesson.start);
      const deadline = performance.now() + SLICE_MS;
      if (history.reach(generationNeeded(lesson), deadline)) return sceneOf(lesson, history);
    }
  }

  return new Hono()
    .get("/lesson", async (c) => show(c, await play(readLesson(c.req.query()))))
    .post("/lesson", async (c) => {
      const lesson = readLesson(c.req.query());
      const typed = await postedFields(c);
      try {
        const scene = await play(obey(lesson, typed));
        return wantsFragment(c) ? show(c, scene) : redirect(c, addressOf(scene.lesson));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const field = error instanceof FieldRefusal ? error.field : undefined;
        const fault = { message: error.message, field, typed };
        return show(c, await play({ ...lesson, running: false }), fault);
      }
    });
}
