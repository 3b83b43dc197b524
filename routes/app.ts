import { Hono } from "hono";
import { routes2048 } from "./2048/routes.tsx";
import type { Deps } from "./deps.ts";
import { guards } from "./guards.ts";
import { homeRoutes } from "./home.tsx";
import { lessonRoutes } from "./lesson/routes.tsx";
import { explainErrors, notFound } from "./problems.tsx";
import { requestLog } from "./request_log.ts";
import { staticRoutes } from "./static.ts";
import { workbenchRoutes } from "./workbench/routes.tsx";

/** The whole web application. It does no I/O but through `deps`. */
export function createApp(deps: Deps): Hono {
  const app = new Hono();
  if (!deps.quiet) app.use(requestLog(deps));
  app.use(...guards(deps));
  app.get("/health", (c) => {
    deps.db.get("SELECT 1 FROM sqlite_schema");
    return c.text("ok\n");
  });
  app.route("/", staticRoutes());
  app.route("/", homeRoutes(deps));
  app.route("/", lessonRoutes());
  app.route("/", workbenchRoutes(deps));
  app.route("/", routes2048(deps));
  app.notFound(notFound);
  app.onError(explainErrors(deps));
  return app;
}
