import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { bot, tool } from "../rules/facade/examples";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";

const FAULTY = `dsl: 2\n\nschema spare:\n  x: int\n\n${withWorkflow('tool t:\n  command: "X=1; echo ${X}"\n')}`;
const CLEAN = withWorkflow('tool t:\n  command: "ls -l"\n');

test("the text counts the hints, and lists them last and only on request", () => {
  const folder = scratchFolder({ "a.bot": FAULTY });
  const heads = (...flags: string[]) =>
    botwright(folder, ["check", ...flags]).stdout.match(/^(?:error|warning|info|hint)(?=\[)/gm);
  expect(heads()).not.toContain("hint");
  expect(heads("--hints")?.at(-1)).toBe("hint");
  expect(botwright(folder, ["check"]).stderr).toMatch(/\d hints?\. --hints lists/);
});

test("the manual's hook shows an agent one line for each fault, and is silent otherwise", () => {
  const manual = readFileSync(new URL("../../../docs/command-line.md", import.meta.url), "utf8");
  const script = /```bash\n(#!\/bin\/sh\n# check-bot.sh.*?)```/s.exec(manual)![1]!;
  const cli = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));
  const cwd = scratchFolder({ "a b.bot": FAULTY, "clean.bot": CLEAN, "notes.md": "" });
  const hook = (file_path: string) =>
    spawnSync("sh", ["-c", `botwright() { node "$CLI" "$@"; }\n${script}`], {
      cwd,
      env: { ...process.env, CLI: cli },
      input: JSON.stringify({ tool_input: { file_path } }),
      encoding: "utf8",
    });
  expect(hook("a b.bot")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^a b\.bot:\d+:\d+: \w+ braced-env\/shadowed-local: .* Remedy: .*\n$/),
  });
  for (const file of ["clean.bot", "notes.md"]) expect(hook(file)).toMatchObject({ status: 0, stderr: "" });
});

test("a dry run takes a folder, leads with the faults, and annotates them", () => {
  const dying = bot([tool("look", "./look", "n: int")], 'look -> done when "n > 0"', "look -> look as again(1)");
  const folder = scratchFolder({ "bots/a.bot": CLEAN, "bots/b.bot": dying });
  const text = botwright(folder, ["dry-run", "bots", "--strict-search"]);
  expect(text.status).toBe(1);
  expect(text.stdout).toMatch(/^bots\/a.bot\n.*Verdict: clean.*\nbots\/b.bot\n.*look \[death\]/s);
  expect(text.stdout).not.toContain("Path 1");
  expect(botwright(folder, ["dry-run", "bots", "--format", "github"]).stdout).toMatch(
    /^::error file=bots\/b.bot,.*title=dry-run\/death::look: .*\n$/,
  );
  expect(botwright(folder, ["dry-run", "bots", "--format", "json"]).status).toBe(2);
});

test("a git commit that stands for the answer is mended by a suggestion", () => {
  const body = "git add -u && (git diff --cached --quiet || git commit -m x)";
  const folder = scratchFolder({ "a.bot": withWorkflow(tool("save", body, "success: bool", "sha: string")) });
  botwright(folder, ["fix", "--suggestions"]);
  expect(readFileSync(`${folder}/a.bot`, "utf8")).toContain(
    `git commit -m x >&2) && printf '{"success":true,"sha":"%s"}' "$(git rev-parse HEAD)"`,
  );
});
