import { expect, test } from "vitest";
import { MAIN, snapshotOf } from "../../../../testing/bots";
import { agent, block, ECHO, testCodes, workflow } from "../../../../testing/engine-cases";

const VARS = block("vars", "goal: string", "depth: int");
const PLAIN = VARS + ECHO + workflow();
const bundle = (manifest: string, main = PLAIN, more = {}) => ({
  "main.bot": main,
  "manifest.yaml": `schema_version: 1\n${manifest}\n`,
  ...more,
});

const asking = (...lines: string[]) =>
  block("schema answer", "text: string", "event: json") + block("human a", "output: answer", ...lines) + workflow();
const chat = (lines: string, main = asking()) => bundle(`chat:\n  nodes:\n    ${lines}`, main);
const skill = (head: string) => `---\n${head}\n---\nBody.\n`;
const skills = (files: Record<string, string>) => bundle("", PLAIN, files);
const DESCRIBED = "description: Use it when: a build fails and nobody knows why";
const CONTRACT = block("contract c", "inputs:", "  goal: string", "outputs:", "  ok: bool", "    from: a.ok");
const CHILD = VARS + CONTRACT + ECHO + workflow("contract: c");
const parent = (name: string, ...lines: string[]) => block(`subbot ${name}`, ...lines) + workflow();

testCodes({
  C200: [bundle("dispatch_vars:\n  goal: x\n  «gaol»: y")],
  C201: [bundle("invocations:\n  - context_vars: { «pr»: x, depth: 1 }")],
  C202: [bundle("invocations:\n  - schedule:\n      default_vars: { «day»: x }")],
  C203: [bundle("forge:\n  webhook:\n    launch_vars: { «pr»: x }")],
  C204: [bundle("invocations:\n  - args_var: «question»\n  - args_var: goal")],
  C205: [chat("«b»: { kind: human }")],
  C206: [chat("a: { kind: «human» }", PLAIN), chat("a: { kind: banner }", PLAIN)],
  C207: [
    chat("a: { text_field: text, approved_field: «text», summary_field: «txet» }"),
    chat("a: { text_field: «text» }", PLAIN),
  ],
  C208: [bundle("chat: { seed_var: «depth» }"), bundle("chat: { seed_var: goal }")],
  C209: [bundle("chat:\n  launcher_vars:\n    - name: «topic»")],
  C210: [bundle("invocations:\n  - kind: «forge»"), bundle("forge: { secret: token }")],
  C211: [bundle("forge: { events: [push], secret: «token» }", block("secrets", 'token: "x"') + PLAIN)],
  C212: [
    chat("«a»: { kind: human }", asking("interaction: human_or_host")),
    chat("a: { kind: human, host_event_field: «event» }"),
    chat("a: { kind: human, host_event_field: event }", asking("interaction: human_or_host")),
  ],
  C220: [bundle("capabilities: [board.read, «board.move»]", agent("capabilities: [board.read]") + workflow())],
  C221: [
    bundle("capabilities: «[board.read]»", `## ---\n## capabilities: [board.move]\n## ---\n${PLAIN}`),
    bundle("capabilities: [a, b]", `## ---\n## capabilities: [b, a]\n## ---\n${PLAIN}`),
  ],
  C223: [
    { "main.bot": PLAIN, "manifest.yaml": "name: chart\n«apiVersion»: v2\n" },
    { "main.bot": PLAIN, "manifest.yaml": "name: chart\nversion: 1.0.0\n" },
    bundle("newer_key: 1"),
  ],
  C230: [
    bundle("name: bot", `${agent("auto_memory: on")}workflow «w»:\n  entry: a\n`),
    bundle("name: bot", `${agent("memory:", "  visibility: bot")}workflow bot:\n  entry: a\n`),
    bundle("name: other"),
  ],
  C231: [
    skills({ "skills/a.md": "«# Triage»\n", "skills/b/SKILL.md": skill(`name: b\n${DESCRIBED}`), "skills/c.txt": "" }),
  ],
  C232: [skills({ "skills/a.md": "«# Triage»\ndescription: not in front matter\n" })],
  C233: [
    skills({
      "skills/a.md": skill("name: a\n«description»: Security stuff"),
      "skills/b.md": skill("description: >\n  Use it when a build fails\n\n  and nobody knows why\nname: b"),
    }),
  ],
  C234: [skills({ "skills/a.md": skill("name: triage"), "skills/b/SKILL.md": skill('«name»: "triage"') })],
  C252: [
    bundle("", `«dsl: 2»\n${PLAIN}`),
    bundle('requires: { iterion: «">= 3.99.0"» }', `dsl: 2\n${PLAIN}`),
    bundle('requires: { iterion: «"3.145.0"» }', CHILD),
    bundle('requires: { iterion: ">= v3.141" }', `dsl: 2\n${PLAIN}`),
    { "main.bot": `dsl: 2\n${PLAIN}` },
  ],
  C253: [bundle("", parent("a", 'source: «"/srv/child.bot"»')), bundle("", parent("a", 'source: "../other/main.bot"'))],
  C254: [bundle("launch: { primary: [goal, «depth»] }\nproduces:\n  - node: a\n  - node: «b»", CHILD)],
  C255: [
    bundle("", parent("«a»", 'source: "child.bot"'), { "child.bot": CHILD }),
    bundle("", parent("a", 'source: "child.bot"', 'with { goal: "x" }'), { "child.bot": CHILD }),
  ],
  C272: [bundle("category: «biuld»"), bundle("category: build")],
});

test("a child outside the bot's folder is not read", () => {
  const [analysis] = snapshotOf(bundle("", parent("a", 'source: "../other/main.bot"'))).analysesOf(MAIN);
  analysis?.diagnostics();
  expect(analysis?.sources.paths.filter((path) => path.includes("other"))).toEqual([]);
  expect(analysis?.sources.paths).toContain("/bot/manifest.yaml");
});
