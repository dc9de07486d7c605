import { expect, test } from "vitest";
import { ignoreActions } from "../fixes/ignore";
import { MAIN, snapshotOf, withWorkflow } from "../testing/bots";
import { check, checkFix } from "../testing/check";

const SHOWN = /^(braced-env|suppression)/;

test("a comment silences the property or the declaration below it, and no more", () => {
  check(
    SHOWN,
    `
tool a:
  ## botwright: ignore braced-env/shell-owned -- the engine runs in the workspace
  command: "cd \${PWD}"
  postcondition: "cd \${PWD}"
//                   ^^^^^^ braced-env/shell-owned

# botwright: ignore braced-env
## Another comment may come between.
tool b:
  command: |
    true
    cd \${PWD}

tool c:
  command: "cd \${PWD}" ## botwright: ignore braced-env/*
`,
  );
});

test("ignore-file silences the whole file", () => {
  check(SHOWN, '## botwright: ignore-file braced-env/shell-owned\n\ntool a:\n  command: "cd ${PWD}"\n');
});

test("in a block string it is text, and silences nothing", () => {
  check(
    SHOWN,
    `
tool a:
  command: |
    ## botwright: ignore braced-env
    cd \${PWD}
//     ^^^^^^ braced-env/shell-owned
`,
  );
});

test("one that is unused or wrong is reported", () => {
  check(
    SHOWN,
    `
## botwright: ignore braced-env, raw-ref
//                               ^^^^^^^ suppression/unused
## botwright: ignore raw-ref/in-quote
//                   ^^^^^^^^^^^^^^^^ suppression/invalid
## botwright: ignroe raw-ref
//            ^^^^^^ suppression/invalid
tool a:
  command: "cd \${PWD}"
`,
  );
});

test("an unused name is removed, and its comment if it was the only one", () => {
  const bot = (comment: string) => `tool a:\n${comment}  command: "cd \${PWD}"\n`;
  checkFix("suppression/", bot("  ## botwright: ignore raw-ref -- why\n"), bot(""), /Remove/);
  const kept = bot("  ## botwright: ignore braced-env -- why\n");
  checkFix("suppression/", bot("  ## botwright: ignore raw-ref, braced-env -- why\n"), kept, /Remove/);
  checkFix("suppression/", bot("  ## botwright: ignore braced-env, raw-ref -- why\n"), kept, /Remove/);
});

function ignored(text: string, title: RegExp): string {
  const snapshot = snapshotOf(text);
  const finding = snapshot.diagnostics(MAIN).find(({ code }) => code === "braced-env/shell-owned")!;
  const after = snapshot.fork(ignoreActions(finding).find((action) => title.test(action.title))!.edits);
  expect(after.diagnostics(MAIN).filter(({ code }) => SHOWN.test(code))).toEqual([]);
  return after.lines(MAIN).text;
}

test("the quick fix writes its comment above the property, clear of the block string before it", () => {
  const bot = (comment: string) =>
    withWorkflow(
      `tool a:\n  postcondition: |\n    test -f x\n\n${comment}  command: |\n    true\n    cd \${PWD}\n`,
    ).replaceAll("\n", "\r\n");
  expect(ignored(bot(""), /here/)).toBe(bot("  ## botwright: ignore braced-env/shell-owned\n"));
});

test.each([
  ["", ""],
  ["\uFEFF", "dsl: 2\n\n"],
  ["## ---\n## name: a\n## ---\n", "\n"],
  ["dsl: 2\n## ---\n## name: a\n## ---\n", "\n"],
  [`${"## note\n".repeat(30)}## strict-escape: on\n`, "\n"],
])("the quick fix for a file keeps the head %.30j first", (above, below) => {
  const bot = (comment: string) =>
    withWorkflow(`${above}${comment}${below}tool a:\n  command: "cd \${PWD}"\n`).replace("entry: done", "entry: a");
  expect(ignored(bot(""), /file/)).toBe(bot("## botwright: ignore-file braced-env/shell-owned\n"));
});
