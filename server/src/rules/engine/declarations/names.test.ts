import { test } from "vitest";
import { checkFix } from "../../../testing/check";
import { agent, block, ECHO, expectEngineCodes, testCodes, tool, workflow } from "../../../testing/engine-cases";

const GROUP = block("group lint(dir)", "tool scan:", '  command: "ls {{params.dir}}"');
const importing = (path: string, rest = "") => `import "${path}"\n\n${rest}${ECHO}${workflow()}`;
const waits = (event: string) => block("wait b", `event: ${event}`, 'timeout: "1m"');

testCodes({
  E010: [
    { "main.bot": importing("lib/a.bot", block("vars", "x: int")), "lib/a.bot": block("vars", "«x»: int") },
    {
      "main.bot": importing("lib/a.bot"),
      "lib/a.bot": block("agent «a»", "model: opus") + block("schema a", "x: int"),
    },
    block("presets", "fast:", "  x: 1", "«fast»:", "  x: 2"),
  ],
  E011: [block("prompt «done»", "Go.") + block("emit «fail»", "event: x") + ECHO + workflow()],
  E045: [{ "main.bot": 'import «"a.bot"»\nimport «"lib/../a.bot"»\nimport «"lib/a.txt"»\n' }],
  E046: [{ "main.bot": 'import «"lib/none.bot"»\n' }],
  E047: [{ "main.bot": importing("lib/a.bot"), "lib/a.bot": 'import "b.bot"\n', "lib/b.bot": 'import «"a.bot"»\n' }],
  C002: [agent("output: «verdcit»") + block("schema verdict", "ok: bool")],
  C003: [
    block("router a", "mode: llm", "system: «rules»") + block("human b", "system: rules", "interaction_prompt: rules"),
    { "main.bot": agent("user: brief") + workflow(), "prompts/brief.md": "Go." },
  ],
  C041: [
    block("schema s", "x: int") + block("schema «s»", "x: int"),
    `${GROUP}use lint as l with { dir: "a" }\nuse lint as «l» with { dir: "b" }\n`,
    `${block("group g", "tool t:", '  command: "ls a"', "tool «t»:", '  command: "ls b"')}use g as x\n`,
  ],
  C117: [`${GROUP}use lint as l with { «dri»: "a" }\nuse lint as «m»\n`],
  C141: ["group none:\n\nuse «none» as n\n"],
  C190: [block("supervisor s", "watches: [a, «nobody»]") + agent("model: opus")],
  C195: [agent("needs: [gpu, «disk»]") + workflow("resources:", "  gpu: 1")],
  C198: [block("emit a", "event: «built»") + waits("«biult»"), block("emit a", "event: built") + waits("built")],
  C242: [
    agent("model: opus") + block("await_answers b", "from: «a»"),
    agent("interaction: async") + block("await_answers b", "from: a"),
  ],
  C314: [agent("session_slot: «b»") + block("agent b", "session_slot: b")],
});

test("no name is undeclared while a file is missing", () => {
  const node = agent("model: opus", "output: verdict", "user: brief", "needs: gpu", "cursors:", "  tone: warm");
  const rest = `${block("presets", "fast:", "  x: 1")}use lint as l\n\n${node}${workflow("contract: c")}`;
  expectEngineCodes({ "main.bot": `import "lib/none.bot"\n\n${rest}` }, ["E046"]);
});

test("a missing schema, prompt or resource can be declared", () => {
  const [output, user] = [tool("output: result"), agent("user: brief")];
  checkFix("C002", output, block("schema result", "result: string") + output, /Declare/);
  checkFix("C003", user, block("prompt brief", "TODO: write this prompt.") + user, /Declare/);
  checkFix("C195", tool("needs: gpu") + workflow(), tool("needs: gpu") + workflow("resources:", "  gpu: 1"), /Declare/);
});
