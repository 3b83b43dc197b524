import type { JSX } from "hono/jsx/jsx-runtime";
import { formatCount } from "../../lib/apps/workbench/rendering.ts";
import {
  addressOf,
  type MenuSection,
  SECTIONS,
  sharedView,
  type TaskRef,
  type View,
} from "../../lib/apps/workbench/view.ts";
import { Live, LiveForm, Part } from "../live.tsx";
import { SeeElementary, Status } from "../status.tsx";
import { Button, CameraControls, History, Readout, Tools, Transport } from "./controls.tsx";
import { edgeFields, EDGES } from "../../lib/apps/workbench/edges.ts";
import { Stage } from "./picture.tsx";
import { SECTION_VIEWS } from "./sections.tsx";
import { Actions, Overlay } from "./selection.tsx";
import { questionOf } from "./table.tsx";
import type { PageProps } from "./props.ts";

function Heading({ rendering: { name, author, comments, rule, grid } }: PageProps): JSX.Element {
  const { edge, width, height } = edgeFields(grid);
  const size = [width, height].map((side) => side === "0" ? "∞" : side).join(" × ");
  const place = edge === "none" ? EDGES.none : `${EDGES[edge]}, ${size}`;
  return (
    <header id="heading" data-rule={rule.rulestring}>
      <h1>{name}</h1>
      <p class="muted">{[rule.rulestring, place, author ?? [], comments].flat().join(" · ")}</p>
    </header>
  );
}

/** The page polls a task without a delay, since the server itself waits before it answers. */
function Timer({ view, isUnfitted }: PageProps): JSX.Element {
  const tickMs = view.task ? 0 : view.running ? view.delayMs : undefined;
  return (
    <Live
      address={addressOf(isUnfitted ? { ...view, camera: undefined } : view)}
      tickMs={tickMs}
      busy={Boolean(view.task)}
    />
  );
}

function describeTask({ goal }: TaskRef): string {
  if (typeof goal === "bigint") return `Going to generation ${formatCount(goal)}…`;
  if (goal === "edit") return "Making the new world…";
  return goal === "identify" ? "Watching what the pattern does…" : "Making the file…";
}

/** The notices, and under them a task's progress. */
function Messages(props: PageProps): JSX.Element {
  const { view, notices = [], fault, progress, ready, rowsNotice } = props;
  const file = ready && addressOf({ ...sharedView(view), task: ready }, `/download/${ready.goal}`);
  const link = file && (
    <>
      <a id="ready" href={file} download>Your file</a> is ready.
    </>
  );
  const rows = rowsNotice && (
    <>
      {rowsNotice.text}.<SeeElementary rule={rowsNotice.rule} />
    </>
  );
  return (
    <div id="messages">
      <Status fault={fault} notices={[...notices, link ?? [], rows ?? []].flat()}>
        {view.task && <p class="task">{describeTask(view.task)}</p>}
      </Status>
      {progress && (
        <LiveForm address={addressOf(view)} id="progress">
          <progress aria-label="Progress" value={progress.fraction} />
          <span>{progress.text}</span>
          <Button command="cancel" class="small">Cancel</Button>
        </LiveForm>
      )}
    </div>
  );
}

/** The whole workbench. */
export function Workbench(props: PageProps & { readonly uploadMb: number }): JSX.Element {
  const { view } = props;
  const unfolded = props.censusReport ? "identify" : view.panel;
  return (
    <div class="workbench" data-upload-mb={props.uploadMb}>
      <Timer {...props} />
      <Heading {...props} />
      <Stage {...props}>
        <Overlay {...props} />
      </Stage>
      <span id="coordinates" />
      <Actions {...props} />
      <Messages {...props} />
      <noscript>
        {view.task && <meta http-equiv="refresh" content={`2; url=${addressOf(view)}`} />}
        {view.running && <p class="message">The timer needs scripts. Stepping does not.</p>}
      </noscript>
      <details id="panel" open={view.panel !== "folded"}>
        <summary class="button" data-icon="panel" aria-controls="rail timebar">
          Control panel
        </summary>
        <div class="menu">
          {SECTIONS.map((section) => {
            const { title: [before, label, after], Body } = SECTION_VIEWS[section];
            return (
              <details class="section" name="section" open={section === unfolded}>
                <summary data-icon={section} title={before + label + after}>
                  <span>
                    <span class="visually-hidden">{before}</span>
                    {label}
                    <span class="visually-hidden">{after}</span>
                  </span>
                </summary>
                <Body {...props} />
              </details>
            );
          })}
        </div>
      </details>
      <div id="rail">
        <Tools {...props} />
        <History {...props} />
        <CameraControls {...props} />
      </div>
      <div id="timebar">
        <Transport {...props} />
        <Readout {...props} />
      </div>
      <form method="post" action="/life/quit" class="quit">
        <button type="submit" class="quiet" data-icon="quit">Quit</button>
      </form>
    </div>
  );
}

/** How much of the page a command may have changed. */
interface Scope {
  /** A tick changes the least, and so sends the least. */
  readonly isTick: boolean;
  readonly isNewWorld: boolean;
  readonly isNewPen: boolean;
  /** A stroke keeps the rule, whose table may be long. */
  readonly isStroke: boolean;
  /** The section whose form was posted. The others keep what is typed in them. */
  readonly section?: View["panel"];
}

/** The parts of the workbench that a command may have changed. */
export function Changes({ props, scope }: { props: PageProps; scope: Scope }): JSX.Element {
  const { isTick, isNewWorld, isNewPen, isStroke, section } = scope;
  const isChanged: Record<MenuSection, boolean> = {
    stamps: props.stamps !== undefined,
    fill: !isTick,
    world: isNewWorld || section === "world",
    table: isNewWorld && !isStroke || section === "table" ||
      Boolean(questionOf(props)?.missingTable),
    open: isNewWorld || section === "open",
    text: isNewWorld || section === "text" || props.fault?.typed.text !== undefined,
    identify: isNewWorld || section === "identify" || props.censusReport !== undefined,
    share: !isTick,
    recent: false,
    keys: false,
  };
  const sections = SECTIONS.filter((name) => isChanged[name]);
  const parts = {
    live: Timer,
    stage: Stage,
    readout: Readout,
    messages: Messages,
    ...!isTick &&
      {
        overlay: Overlay,
        actions: Actions,
        history: History,
        transport: Transport,
        camera: CameraControls,
      },
    ...(isNewWorld || isNewPen) && { tools: Tools },
    ...isNewWorld && { heading: Heading },
    ...Object.fromEntries(sections.map((name) => [name, SECTION_VIEWS[name].Body])),
  };
  return (
    <>
      {isNewWorld && <title>{props.rendering.name}</title>}
      {Object.entries(parts).map(([id, Content]) => (
        <Part id={id}>
          <Content {...props} />
        </Part>
      ))}
    </>
  );
}

/** The last page of a server that has been told to stop. */
export function Farewell(): JSX.Element {
  return (
    <section class="problem stack">
      <h1>Goodbye</h1>
      <p role="status">The server has stopped. You can close this tab.</p>
      <p class="muted">Your worlds are saved, and their links will work when it next starts.</p>
    </section>
  );
}
