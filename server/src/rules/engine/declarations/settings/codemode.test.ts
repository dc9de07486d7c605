import { agent, block, ECHO, testCodes, workflow } from "../../../../testing/engine-cases";

const under = (header: string, lines: string[]) => [`${header}:`, ...lines.map((line) => `  ${line}`)];
const codemode = (...lines: string[]) => agent('backend: "claw"', ...under("codemode", lines));
const ofWorkflow = (...lines: string[]) => ECHO + workflow(...under("codemode", lines));

testCodes({
  // The language has no negative numbers, so these are refused before any property is read.
  E001: [ofWorkflow("store_bytes: «-»1"), codemode("subagents_tokens: «-»5")],
  E020: [
    codemode("«store_entries»: 10", "«store_bytes»: 0", "tool_calls: 4"),
    ofWorkflow("store_entries: 10"),
    `${block("group g(x)", "agent t:", "  codemode:", "    «store_bytes»: 1")}use g as one\n`,
  ],
  C339: [
    agent('backend: "claude_code"', "codemode: «on»"),
    agent('backend: "codex"', "«codemode»:", "  tool_calls: 4"),
    agent('backend: "claw"', "codemode: on", "fallbacks:", "  other:", '    backend: «"pi"»'),
    agent('backend: «"claude_code"»') + workflow("codemode: on"),
    agent('backend: "claude_code"', "codemode: off") + workflow("codemode: on"),
    agent("codemode: on"),
    codemode("tool_calls: 4"),
  ],
  C348: [
    codemode("mode: off", "«tool_calls»: 4"),
    codemode("mode: off", 'cpu: ""'),
    ofWorkflow("mode: off", "memory: 4"),
  ],
  C349: [
    codemode('wall: «"soon"»', 'cpu: «"-1s"»'),
    ofWorkflow('wall: «"90"»', 'cpu: "1m30s"'),
    codemode("mode: off", 'wall: "soon"'),
  ],
  C354: [codemode("defer: «maybe»"), codemode("defer: ON")],
  C355: [
    codemode("mode: off", "«defer»: on"),
    codemode("mode: off", "defer: off"),
    ofWorkflow("mode: off", "defer: on"),
  ],
});
