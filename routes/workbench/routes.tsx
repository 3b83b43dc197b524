import { type Context, Hono } from "hono";
import type { Child } from "hono/jsx";
import { findExample } from "../../lib/apps/gallery/catalogue.ts";
import type { GalleryService } from "../../lib/apps/gallery/service.ts";
import { handle, isPlainTick, sectionAtFault, show } from "../../lib/apps/workbench/commands.ts";
import { type Resources, WorkbenchService, worldExists } from "../../lib/apps/workbench/service.ts";
import { download, type ResolvedView } from "../../lib/apps/workbench/tasks.ts";
import { HeldUploads } from "../../lib/apps/workbench/uploads.ts";
import { addressOf, readView, sharedView, type View } from "../../lib/apps/workbench/view.ts";
import { type Room, USUAL_ROOM } from "../../lib/life/render/camera.ts";
import { EXPORT_FORMATS } from "../../lib/life/render/exports/export.ts";
import { Changes, Farewell, Workbench } from "../../views/workbench/page.tsx";
import type { PageProps } from "../../views/workbench/props.ts";
import { requesterOf } from "../client.ts";
import type { Deps } from "../deps.ts";
import { faultOf, readForm } from "../fields.ts";
import { sendHandout } from "../handout.ts";
import { redirect, type Reply, respond, sendFile, wantsFragment } from "../respond.tsx";
import { parametersOf, readCommand, readRoom } from "./commands.ts";

/** What /life itself shows. */
const WELCOME = "examples/glider-gun";

/** How long a reply waits for a task. A script's next command queues behind it, so that waits least. */
const WAIT_MS = { fragment: 250, page: 1500 };

/** The workbench: a GET shows a view, and a POST to the same address makes another of it. */
export function workbenchRoutes(deps: Deps, gallery: GalleryService): Hono {
  const resources: Resources = { ...deps, findExample, uploads: new HeldUploads() };

  function serviceFor(c: Context, room: Room = USUAL_ROOM): WorkbenchService {
    const waitMs = wantsFragment(c) ? WAIT_MS.fragment : WAIT_MS.page;
    return new WorkbenchService(resources, { requester: requesterOf(c, deps), room, waitMs });
  }

  function reply(c: Context, props: PageProps, fragment?: Child): Reply {
    return respond(c, {
      title: props.rendering.name,
      section: "/life",
      stylesheet: "workbench.css",
      script: "workbench.js",
      status: props.fault ? 422 : 200,
      content: <Workbench {...props} uploadMb={deps.limits.uploadMb} />,
      fragment,
    });
  }

  const stampsFor = ({ view, rendering }: ResolvedView): Promise<PageProps["stamps"]> =>
    gallery.stamps(view.find, rendering.rule);

  const withView = (answer: (c: Context, view: View) => Promise<Response>) => (c: Context) => {
    const { origin, name } = c.req.param();
    const world = origin ? `${origin}/${name}` : WELCOME;
    if (!worldExists(resources, world)) return c.notFound();
    return answer(c, readView(world, parametersOf(c.req.query()), deps.limits.viewPixels));
  };

  const get = withView(async (c, view) => {
    const service = serviceFor(c);
    const shown = await show(service, view);
    // An edit that has ended leads on to its world.
    if (shown.view.world !== view.world && !shown.notices?.length) {
      return redirect(c, addressOf(shown.view));
    }
    const fault = shown.refusal && faultOf(shown.refusal, {});
    const text = await service.editorText(shown.view);
    return await reply(c, {
      ...shown,
      fault,
      text,
      stamps: await stampsFor(shown),
      isUnfitted: !view.camera,
    });
  });

  const post = withView(async (c, view) => {
    const { fields, file } = await readForm(c);
    const service = serviceFor(c, readRoom(fields, deps.limits.viewPixels));
    const { command, settings } = await readCommand(fields, file);
    const after = await handle(service, view, command, settings);

    // A redirect would lose whatever is said only once.
    const hasNews = after.notices?.length || after.refusal || after.censusReport || after.ready;
    if (!wantsFragment(c) && !hasNews) return redirect(c, addressOf(after.view));
    const fault = after.refusal && faultOf(after.refusal, fields);
    const scope = {
      isTick: isPlainTick(view, command, after.view) && !after.refusal,
      isNewWorld: after.view.world !== view.world,
      isNewPen: after.view.pen !== view.pen,
      section: sectionAtFault(after.refusal) ?? settings.panel,
      isStroke: command.kind === "draw",
    };
    const showsText = !wantsFragment(c) || scope.isNewWorld || scope.section === "text";
    const text = showsText ? await service.editorText(after.view) : undefined;
    const showsStamps = !wantsFragment(c) || scope.section === "stamps" ||
      scope.isNewWorld && after.view.panel === "stamps";
    const props = {
      ...after,
      fault,
      text,
      stamps: showsStamps ? await stampsFor(after) : undefined,
    };
    return await reply(c, props, <Changes props={props} scope={scope} />);
  });

  const getFile = withView(async (c, view) => {
    const format = EXPORT_FORMATS.find((format) => format === c.req.param("format"));
    if (!format) return await c.notFound();
    const { bytes, name } = await download(serviceFor(c), view, format);
    return sendFile(c, bytes, fileStem(name, view.generation), format);
  });

  const getHandout = withView((c, view) => {
    const service = serviceFor(c);
    return sendHandout(c, async (handout) => {
      const file = await service.handout(view, handout);
      return { ...file, stem: fileStem(file.name, view.generation) };
    }, async (fault) => {
      const shown = await show(service, { ...view, panel: "share" });
      const text = await service.editorText(shown.view);
      return await reply(c, { ...shown, fault, text, stamps: await stampsFor(shown) });
    });
  });

  const getPortable = withView(async (c, view) =>
    c.redirect(addressOf(await serviceFor(c).portable(sharedView(view))), 303)
  );

  return new Hono()
    .get("/life", get)
    .post("/life", post)
    .post("/life/quit", (c) => quit(c, deps))
    .get("/life/:origin/:name", get)
    .post("/life/:origin/:name", post)
    .get("/life/:origin/:name/handout", getHandout)
    .get("/life/:origin/:name/portable", getPortable)
    .get("/life/:origin/:name/download/:format", getFile);
}

/** The name of a download. Only letters and digits of the world's name get into it. */
function fileStem(name: string | undefined, generation: bigint): string {
  const words = name?.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z\d]+/g);
  const stem = [words?.join("-").slice(0, 60) ?? "world", generation || []].flat().join("-");
  return stem.slice(0, 100);
}

function quit(c: Context, deps: Deps): Reply {
  if (!deps.quit) return redirect(c, "/");
  deps.quit();
  return respond(c, { title: "Goodbye", content: <Farewell /> });
}
