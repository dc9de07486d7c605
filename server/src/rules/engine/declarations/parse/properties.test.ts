import { expect, test } from "vitest";
import { checkFix, checkRefusal, diagnosticsOf } from "../../../../testing/check";
import { agent, block, ECHO, expectEngineCodes, testCodes, tool, workflow } from "../../../../testing/engine-cases";

testCodes({
  E002: [
    agent('output: «"verdict"»', "timeout: «30s»", "tools: «bash»", "max_tokens: «1.5»", "model: «gpt.five»"),
    agent('needs: [gpu, «"disk"»]', "memory: «on»", "allow: [«3»]"),
    agent("«model»:", "  name: opus"),
    ECHO + workflow("sandbox:", "  env:", "    A: «3»", "    B: b.c", "resources:", '  gpu: «"two"»'),
    block("cursor tone", "bands:", '  «low»: "Skim."'),
    block("schema s", '«"my field"»: string'),
    block("emit a", '«with»: { x: "1" }'),
    agent("tools: [bash, mcp.repo.*]", "needs: gpu", "timeout: `30s`", "sandbox: auto", 'session: "fresh"'),
  ],
  E012: [
    agent("«modle»: opus", "memory:", "  «scop»: x", "«constructor»: x"),
    block("group g", "tool t:", "  «model»: opus"),
  ],
  E020: [agent("readonly: «yes»", 'full_access: «"true"»', "max_tokens: «9223372036854775808»", "session: «3»")],
  E021: [
    block("attachments", "logo: «picture»") + block("vars", "upload: «file»", 'name: «"string"»'),
    block("contract c", "outputs:", "  all: verdict[]"),
  ],
  E043: [`dsl: 2\n${agent("memory:", "  «project_root»: true")}`, agent("memory:", "  project_root: true")],
});

test.each([
  ["E012", "modle: opus", "model: opus"],
  ["E012", "prompt: brief", "user: brief"],
  ["E020", 'session: "inheirt"', 'session: "inherit"'],
  ["E020", "readonly: yes", "readonly: true"],
  ["E002", "timeout: 30s", 'timeout: "30s"'],
  ["E002", 'max_tokens: "100"', "max_tokens: 100"],
  ["E002", "tools: bash", "tools: [bash]"],
  ["C102", "compress: true", "compress: on"],
])("%s suggests, but never fixes on its own, %s", (code, before, after) => {
  checkFix(code, agent(before), agent(after), /Change|quotes|list/);
  const remedies = diagnosticsOf(code, agent(before)).flatMap((found) => found.remedies());
  expect(remedies.filter((remedy) => "safety" in remedy && remedy.safety === "safe")).toEqual([]);
});

test("names the type that another language's word stands for", () => {
  checkFix("E021", block("schema s", "ok: boolean"), block("schema s", "ok: bool"), /Change/);
});

test("renames rtk, unless compress is there too", () => {
  checkFix("E012", agent("rtk: ultra"), agent("compress: ultra"));
  checkRefusal("E012", agent("rtk: ultra", "compress: on"), "already-set");
});

test("says which block a line has slipped out of", () => {
  expect(diagnosticsOf("E012", ECHO + workflow("max_cost_usd: 5"))[0]?.note).toContain("budget:");
});

test("a misspelt or mistyped property is not also missing", () => {
  expectEngineCodes(tool('comand: "make test"'), ["E012"]);
  expectEngineCodes(tool('command: "make test"', 'policy: "recovr"'), ["E002"]);
  expectEngineCodes(block("wait a", "event: built", "timeout: 30s") + block("emit b", "event: built"), ["E002"]);
});

test("a lost header is one fault, and its name is not missed elsewhere", () => {
  const edges = block("workflow w", "entry: a", "a -> b", "b -> done");
  expectEngineCodes(`${ECHO}  model: opus\n  backend: claw\n  user: "Go."\n\n${edges}`, ["E012"]);
  expectEngineCodes(`${block("schema s", "ok: bool")}  model: opus\n  backend: claw\n\n${ECHO}${edges}`, ["E021"]);
  expectEngineCodes(tool('command: "echo {{vars.x}} {{vars.y}}"') + workflow("x: string", "y: int"), ["E012"]);
});
