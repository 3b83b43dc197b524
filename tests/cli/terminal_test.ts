// `life` on a real terminal, which util-linux's `script` provides.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../assert.ts";
import { inScratchFolder, SHELL_LIFE } from "./process.ts";

const LEAVE_FULL_SCREEN = "\x1b[?25h\x1b[?1049l";

/** Runs a line of shell on a terminal. `drive` may wait for what it shows, and type. */
function test(name, line, drive) {
  const fn = () =>
    inScratchFolder(async (cwd) => {
      const child = new Deno.Command("script", {
        args: ["-qec", `stty cols 90 rows 20; ${SHELL_LIFE}; ${line}`, "/dev/null"],
        env: { SHELL: "/bin/sh", NO_COLOR: "", COLORTERM: "truecolor" },
        cwd,
        stdin: "piped",
        stdout: "piped",
      }).spawn();
      const keyboard = child.stdin.getWriter();
      const screen = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
      // Ends a wait for what never comes, and so fails the test.
      const watchdog = setTimeout(() => child.kill("SIGKILL"), 60_000);
      let unread = "";
      async function until(text) {
        while (!unread.includes(text)) {
          const { value, done } = await screen.read();
          assert(!done, `The terminal never showed ${JSON.stringify(text)}: ${unread}`);
          unread += value;
        }
        const shown = unread.slice(0, unread.indexOf(text) + text.length);
        unread = unread.slice(shown.length);
        return shown;
      }
      try {
        await drive({ until, type: (keys) => keyboard.write(new TextEncoder().encode(keys)), cwd });
      } finally {
        clearTimeout(watchdog);
        child.kill("SIGKILL");
        await Promise.all([child.status, keyboard.close(), screen.cancel()]);
      }
    });
  Deno.test({ name, ignore: Deno.build.os !== "linux", fn });
}

/** Runs a command, prints its status and whether the terminal's settings are as they were, and waits. */
function restoring(command) {
  return `was=$(stty -g); ${command}; echo "status $?"; [ $was = $(stty -g) ] && echo same; echo end; read _`;
}

test("at a terminal with no file, life prints its help", restoring("life"), async ({ until }) => {
  assertMatch(await until("end\r"), /^Usage: life.*status 0/s);
});

test(
  "a PNG is not written to a terminal",
  restoring("life glider.rle --to png"),
  async ({ until }) => {
    assertMatch(await until("end\r"), /^life: A PNG is binary.*-o FILE\.png.*status 2/s);
  },
);

test(
  "a file's text cannot steer the terminal",
  restoring(
    `printf '#N a\\033[2J\\302\\233b\\no!' > a; life a --to rle; life a --json; life "$(printf '\\033')"`,
  ),
  async ({ until }) => {
    const shown = await until("end\r");
    assertMatch(shown, /#N a.*"name".*Cannot read/s);
    assert(!shown.includes("\x1b") && !shown.includes("\x9b"), shown);
  },
);

test(
  "a long run shows its progress",
  "echo 'bo$3bo$2o2b3o!' | life --rule B2/S -g 10^9 --population",
  async ({ until }) =>
    assertMatch(await until(" s"), /Generation \d+ of 1000000000 \(0%\), \d+ s$/),
);

test(
  "--watch takes keys though the pattern came down a pipe, and restores the terminal",
  restoring("cat glider.rle | life --watch -g 10 --delay 600000"),
  async ({ until, type }) => {
    assertStringIncludes(await until("Generation 10 · population 5"), "2;255;209;102m");
    await type("nn");
    await until("Generation 12 · population 5 · paused");
    await type("bbb+");
    await until("Generation 9 · population 5 · paused · zoom 3:1 · Glider");
    await type("q");
    assertStringIncludes(await until("end\r"), `${LEAVE_FULL_SCREEN}status 0\r\nsame`);
  },
);

test(
  "--watch has no colour under NO_COLOR, follows a resize, and restores the terminal on a signal",
  restoring(
    "mkfifo go; tty=$(tty); (read _ < go; stty -F $tty rows 30) & " +
      `NO_COLOR=1 sh -c 'echo $$ > pid; ${
        SHELL_LIFE.replace("{ ", "{ exec ")
      }; life glider.rle --watch'`,
  ),
  async ({ until, cwd }) => {
    const shown = await until("\x1b[20H\x1b[Kq quit");
    assertStringIncludes(shown, ". O O O .");
    assert(!shown.includes("[48;"));
    await Deno.writeTextFile(`${cwd}/go`, "\n");
    await until("\x1b[30H\x1b[Kq quit");
    Deno.kill(Number(Deno.readTextFileSync(`${cwd}/pid`)), "SIGTERM");
    assertStringIncludes(await until("end\r"), `${LEAVE_FULL_SCREEN}status 143\r\nsame`);
  },
);

test(
  "--watch restores the terminal before it reports a refusal",
  restoring("echo 'bo$3bo$2o2b3o!' | life --rule B2/S --watch --step 10000 --memory 1"),
  async ({ until }) => {
    const [, after] = (await until("end\r")).split(LEAVE_FULL_SCREEN);
    assertMatch(after, /^life: .*memory/);
    assertEquals(after.split("\r\n").slice(1), ["Try --memory 4.", "status 1", "same", "end\r"]);
  },
);
