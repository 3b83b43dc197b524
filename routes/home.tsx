import { Hono } from "hono";
import { respond } from "./respond.tsx";

/** The home page. */
export function homeRoutes(): Hono {
  return new Hono().get("/", (c) => respond(c, { title: "Tessera", content: <h1>Tessera</h1> }));
}
