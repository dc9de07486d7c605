import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { becomes } from "./window.mjs";

/** Long enough for a list of suggestions to open. */
const PAUSE = 350;

// The longer words that a list could put in the place of those that are typed, in each language of a bot.
const HEAD = `dsl: 2

prompt words:
  files reason passed elsewhere

tool fix_tests:
  command: "ls {{run.id}}"

tool fix:
  language: py
  script: "done_at = 1"

tool lint:
  language: js
  script: "tries = 1"

`;

const TYPED = {
  "a shell tool": `tool shell:
  command: |
    if [ -n "$A" ]; then
      echo 'a' {{run.id}} # all files
    fi
  postcondition: \`
  test -f a
  \`
  description: "a \\"b\\" (c"
`,
  "a Python tool": `tool python:
  language: py
  script: |
    import re
    def f(a):
      """It's f."""
      pass
    b = [
      f"{f(1)}",
    ]
`,
  "a JavaScript tool": `tool script:
  language: js
  script: |
    /**
    try
    */
    if (a) {
      b = \`
      \${a}\`
    }
    else
      c()
`,
  prompts: `prompt brief:
  Rules:
  - don't pass :(

  Use \`a\` in [0, 1) {
  {{run.id}}

agent a:
  user: |
    Notes:
    none
`,
  edges: `workflow main:
  entry: lint
  lint -> fix
  fix -> fix_tests with {
    a: "{{run.id}}"
  }
  ## then fi
`,
};

/** After these lines the editor indents by itself. After any other, it must keep the indentation as it is. */
const OPENS_BLOCK = /^(?!.*(?:Rules|Notes|Use)).*[:|{[]$/;
/** After these, Enter is pressed while a list is open. */
const OPENS_LIST = /(?:entry: lint|-> fix)$/;

/** After these words of a program or a prompt, none may open. */
const PLAIN_WORD = /^ +(?:fi|import re|pass|try|else|none)$/;

const nameOf = (title) => `typed-${Object.keys(TYPED).indexOf(title)}.bot`;

const HINTED = `dsl: 2

vars:
  a: string
  b: string[]

tool t:
  command: "ls {{vars.a}} {{vars.b}} {{!vars.a}} {{vars.c}} {{run.id}}"
`;

export const files = {
  ...Object.fromEntries(Object.keys(TYPED).map((title) => [nameOf(title), HEAD])),
  "refusals.bot": `${HEAD}tool\n`,
  "hinted.bot": HINTED,
};

/** Types as people do: only the change of indentation. */
async function typeLines(page, text) {
  const list = page.locator(".suggest-widget.visible");
  let given = 0;
  for (const line of text.trimEnd().split("\n")) {
    const code = line.trimStart();
    const wanted = code ? line.length - code.length : given;
    for (; given > wanted; given -= 2) await page.keyboard.press("Backspace");
    await page.keyboard.type(" ".repeat(Math.max(0, wanted - given)) + code, { delay: 15 });
    await setTimeout(PAUSE);
    if (OPENS_LIST.test(line)) {
      if ((await list.count()) === 0) await page.keyboard.press("Control+Space");
      await list.waitFor();
    }
    if (PLAIN_WORD.test(line)) assert.equal(await list.count(), 0, `A list opened after: ${code}`);
    await page.keyboard.press("Enter");
    given = wanted + (OPENS_BLOCK.test(line) ? 2 : 0);
  }
  for (; given > 0; given -= 2) await page.keyboard.press("Backspace");
}

async function openAtEnd(workbench, name) {
  await workbench.open(name);
  // The hint shows that the server answers.
  await workbench.page.locator(".view-line", { hasText: "quoted" }).waitFor();
  await workbench.goTo(HEAD.split("\n").length);
}

async function isSavedAs({ page }, file, text) {
  await page.keyboard.press("ControlOrMeta+s");
  await becomes(() => readFileSync(file, "utf8"), text);
}

const typingTests = Object.fromEntries(
  Object.entries(TYPED).map(([title, text]) => [
    `typing ${title} key by key gives just what was typed`,
    async (workbench, folder) => {
      await openAtEnd(workbench, nameOf(title));
      await typeLines(workbench.page, text);
      await isSavedAs(workbench, path.join(folder, nameOf(title)), HEAD + text);
    },
  ]),
);

const notice = ({ page }, text) => page.locator(".notification-toast", { hasText: text });

export const tests = {
  ...typingTests,

  async "Toggle Line Comment in a prompt, and Format Document on a broken file, say why they do nothing"(
    workbench,
    folder,
  ) {
    const { page } = workbench;
    await openAtEnd(workbench, "refusals.bot");
    await workbench.goTo(4);
    await becomes(async () => {
      await page.keyboard.press("ControlOrMeta+/");
      return notice(workbench, "has no comments").count();
    }, 1);
    await workbench.command("Format Document");
    await notice(workbench, "refusals.bot was not formatted").waitFor();
    await workbench.command("Notifications: Clear All Notifications");
    assert.equal(await page.locator(".tab.dirty").count(), 0);
    assert.equal(readFileSync(path.join(folder, "refusals.bot"), "utf8"), files["refusals.bot"]);
  },

  async "each hint of a long line is shown whole"(workbench) {
    await workbench.open("hinted.bot");
    const line = workbench.page.locator(".view-line", { hasText: "command" });
    await line.filter({ hasText: /\{\{run\.id\}\}\sstring,\squoted/ }).waitFor();
    assert.doesNotMatch(await line.innerText(), /…/);
  },
};
