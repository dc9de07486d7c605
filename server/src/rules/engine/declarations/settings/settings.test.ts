import { expect, test } from "vitest";
import { byDefault } from "../../../../render/vars";
import { checkFix } from "../../../../testing/check";
import { agent, block, ECHO, testCodes, tool, workflow } from "../../../../testing/engine-cases";
import { durationSign } from "./durations";

const action = (...lines: string[]) => tool("action: forge.issue.get", "connection: forge", ...lines);
const board = (...lines: string[]) => tool("action: board.issue.get", ...lines);
const subbot = (...lines: string[]) => block("subbot a", 'source: "child.bot"', ...lines);
const human = (...lines: string[]) => block("human a", ...lines);
const inWorkflow = (...lines: string[]) => ECHO + workflow(...lines);
const recovering = (...lines: string[]) =>
  tool('command: "ls a"', "policy: recover", ...lines, "  max_agent_attempts: 1");
const UPLOAD = block("schema upload", "logo: file");
const BANDS = block("cursor depth", "bands:", '  "0.0..0.4": "Skim."', '  "0.6..1": "Dig."');

testCodes({
  C004: [
    subbot("merge_strategy: «rebase»", 'merge_into: «"a..b"»'),
    subbot('merge_into: "release/1.2"'),
    action("«env_expansion»: none"),
    tool('script: "ls a"', '«command»: "ls b"'),
    block("tool «a»", 'command: ""'),
    `${block("group g(x)", "tool t:", '  action: "{{params.x}}"')}use g as one\n`,
  ],
  C025: [
    block("mcp_server «docs»", 'url: "https://a.example"'),
    block("mcp_server d", "transport: sse", 'url: "x"', '«args»: ["-y"]'),
  ],
  C038: [
    block(
      "mcp_server docs",
      "auth:",
      "  type: oauth2",
      '  auth_url: «"ftp://a"»',
      '  token_url: "https://a"',
      "  client_id: me",
    ),
  ],
  C044: [inWorkflow("sandbox:", "  mode: auto", "  host_state: «yes»"), agent("«sandbox»: inline")],
  C049: [tool("«artifact_labels»: [plan]"), tool("artifact_labels: [plan]", "publish: plan")],
  C080: [agent("capabilities: [«board.raed», runs.read, connectors]")],
  C084: [
    BANDS + agent("cursors:", "  depth: «deep»"),
    BANDS + agent("cursors:", "  depth: «1.5»"),
    BANDS + agent("cursors:", "  enabled: true", '  depth: "${DEPTH}"'),
  ],
  C085: [
    block("cursor c", "values:", '  warm: "Hi."', '  «warm»: "Hello."'),
    block("cursor c", "bands:", '  «"0.7..0.2"»: "a"', '  «"0..2"»: "b"'),
  ],
  C122: [agent('timeout: «"${LIMIT:-soon}"»'), agent('timeout: «"0s"»'), agent('timeout: "${LIMIT}"')],
  C128: [agent("sandbox: «none»"), agent("sandbox: none") + workflow("sandbox: «none»")],
  C129: [
    UPLOAD + tool("output: «upload»"),
    UPLOAD + human("interaction: llm", "output: «upload»"),
    UPLOAD + human("output: upload"),
  ],
  C130: [block("schema s", "«_attachments»: json") + human("output: s")],
  C131: [agent("auto_memory: «yes»"), agent("auto_memory: on")],
  C133: [inWorkflow("loop_budget_guard: «false»")],
  C134: [inWorkflow("repo_devbox: «auto»")],
  C139: [inWorkflow("workspace_checkpoint: «none»")],
  C154: [agent('deny: [«""», «"Bash(rm"», «"(x)"», «"class:shel"», "class:shell", "Read(**)", "mcp__a__*"]')],
  C156: [human("interaction: review", "posture: «strict»"), human("posture: strict")],
  C179: [
    tool("command: redact", "«policy»: recover"),
    tool("command: redact", "policy: recover", "recovery:", "  max_agent_attempts: 1"),
  ],
  C352: [
    recovering("«recovery»:") + workflow("default_backend: claw"),
    recovering("recovery:", "  agent_tools: [bash]") + workflow("default_backend: claw"),
    recovering("recovery:") + workflow("default_backend: claw", "codemode: on"),
    recovering("recovery:"),
  ],
  E020: [inWorkflow("sandbox:", '  mounts: ["/a:/a", «""»]', "  network:", '    rules: [«""», "a.example"]')],
  C184: [agent("ambient_context: «everything»")],
  C194: [inWorkflow("resources:", "  gpu: «0»", "  disk: 1", "  pool: [a, b]")],
  C196: [block("emit «a»", 'description: "Ping"')],
  C199: [agent('skills: [«".hidden"», «"a/b"», "changelog-writer"]')],
  C240: [human("interaction: «async»")],
  C241: [block("await_answers «a»", "from: b"), block("await_answers a", 'timeout: «"-1m"»')],
  C260: [tool("action: «forge.get»"), action()],
  C261: [block("tool «a»", "action: forge.issue.get"), action('connection: «"{{vars.x}}"»'), board()],
  C262: [action("«policy»: recover", "«recovery»:", "  max_repair_attempts: 1"), action("policy: required")],
  C263: [action('«postcondition»: "test -f x"')],
  C264: [action("params:", "  id: 1", "  «id»: 2", '  «""»: 3')],
  C265: [action("timeout: «30»", "retry: «30s»"), action("timeout: 30s", "retry: 3"), tool("timeout: 30")],
  C268: [agent("«session_slot»: main"), agent("session_slot: main", "session: persist")],
  C305: [block("subbot a", 'source: «"child.bot.yaml"»')],
  C311: [inWorkflow("budget:", "  on_exceeded: «stop»")],
  C312: [
    inWorkflow("sandbox:", "  «network»:", '    rules: ["a.example"]'),
    inWorkflow("sandbox:", "  network:", "    mode: open", '    rules: ["a"]'),
  ],
  C313: [
    human("interaction: llm", "«max_turns»: 3", "model: opus"),
    human("model: opus") + workflow("interaction: llm"),
  ],
  C317: [tool('deliverables: [«"/etc/x"», «"out/"», «"a/../../b"», «""», "a/../b.md"]')],
  C318: [tool('deliverables: ["a/x.md", «"b/x.md"», "b/y.md"]')],
  C329: [subbot("«auto_merge»: true"), subbot("auto_merge: false"), subbot("auto_merge: true", "isolated: true")],
  C330: [subbot("isolated: true", "«merge_into»: current")],
  C332: [tool('command: "ls a"', "«capabilities»: [board.read]"), board("capabilities: [board.read]")],
  C333: [board("«connection»: forge")],
  C334: [
    tool("action: «board.issue.get»", "capabilities: []") + workflow("capabilities: [board.read]"),
    board() + workflow("capabilities: [board.read]"),
  ],
  C335: [board("«retry»: 2")],
  C336: [tool("action: «board.issue.close»"), board()],
  C337: [agent("codemode: «yes»"), agent("codemode:", "  mode: «auto»")],
});

test("only the last of a repeated property is judged", () => {
  checkFix("C102", agent("compress: zip", "compress: ulta"), agent("compress: zip", "compress: ultra"), /Change/);
});

test.each([
  ["1h30m", 1],
  ["1.5s", 1],
  [".5ms", 1],
  ["0", 0],
  ["0m0s", 0],
  ["-3s", -1],
  ["30", undefined],
  ["1d", undefined],
  ["1h 30m", undefined],
  ["s", undefined],
  ["", undefined],
])("the duration %j has the sign %s", (text, sign) => expect(durationSign(text)).toBe(sign));

test("a setting is read by its defaults only if every name has one", () => {
  expect(["${A:-${B:-x}}y", "${A:-${B}}", "$A", "plain"].map(byDefault)).toEqual(["xy", undefined, undefined, "plain"]);
});
