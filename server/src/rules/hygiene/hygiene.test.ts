import { test } from "vitest";
import { checkFix } from "../../testing/check";
import { agent, block, ECHO, testCodes, tool, workflow } from "../../testing/engine-cases";

const VAR = block("vars", "goal: string");
const withFile = (path: string, text: string) => ({
  "main.bot": VAR + agent("user: brief") + workflow(),
  [path]: text,
});

testCodes({
  "hygiene/unused-var": [
    block("vars", "«goal»: string", "depth: int") + tool('command: "scan {{vars.depth}}" # {{vars.goal}}'),
    VAR + block("contract c", "inputs:", "  goal: string"),
    VAR + block("schema launch", "goal: string") + agent("input: launch"),
    VAR + block("compute a", "expr:", '  names: "keys(vars)"'),
    VAR + block("group g", "tool t:", '  command: "echo {{vars.goal}}"'),
    VAR + tool('command: "echo {{vars.gaol}}"'),
    withFile("manifest.yaml", "dispatch_vars: { goal: x }\n"),
    withFile("presets/fast.md", "---\nvars: { goal: x }\n---\n"),
    withFile("presets/fast.md", "Mind {{vars.goal}}.\n"),
    withFile("prompts/brief.md", "Do {{vars.goal}}.\n"),
    { "main.bot": `import "lib/none.bot"\n\n${VAR}${ECHO}${workflow()}` },
  ],
  "hygiene/unused-schema": [
    block("schema «verdict»", "ok: bool") + agent("user: verdict"),
    block("schema verdict", "ok: bool") + block("contract c", "outputs:", "  all: verdict[]"),
    block("schema verdict", "ok: bool") + agent("ouptut: verdict"),
    { "main.bot": block("schema verdict", "ok: bool") },
  ],
  "hygiene/repeated-property": [
    agent("«model»: a", "memory:", "  «scope»: a", "  scope: b", "model: b"),
    `${agent("model: a", "backend: claw")}  «model»: b\n  backend: pi\n`,
  ],
  "hygiene/no-workflow": [{ "main.bot": `«tool» a:\n  command: "ls a"\n\n${block("schema s", "ok: bool")}` }],
});

test("what is unused can be removed", () => {
  checkFix("hygiene/unused-prompt", block("prompt old", "Go.") + ECHO, ECHO, /Remove/);
  checkFix("hygiene/unused-var", VAR + ECHO, `vars:\n\n${ECHO}`, /Remove/);
});
