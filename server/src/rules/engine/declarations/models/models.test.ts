import { agent, block, ECHO, testCodes, workflow } from "../../../../testing/engine-cases";

const fallback = (name: string, ...lines: string[]) => [
  "fallbacks:",
  `  ${name}:`,
  ...lines.map((line) => `    ${line}`),
];
const memory = (...lines: string[]) =>
  agent("memory:", "  enabled: true", "  scope: notes", ...lines.map((line) => `  ${line}`));
const gated = (...lines: string[]) => agent("backend: claw", "permission: deny", ...lines);

testCodes({
  C018: [
    block("agent «a»", "backend: auto"),
    block("router «a»", "mode: llm"),
    agent("readonly: true") + workflow("default_backend: claw"),
    agent('backend: "${BACKEND}"'),
  ],
  C087: [agent('provider: "moonshot, «antropic»:opus"'), agent('provider: "${PROVIDER:-mine}"')],
  C089: [agent('model: "anthropic/claude-opus-5"', "reasoning_effort: ultracode")],
  C111: [
    agent('«deny»: ["Bash"]'),
    ECHO + workflow("permission: deny", '«deny»: ["Bash"]'),
    gated('deny: ["Edit"]') + workflow('«deny»: ["Bash"]', 'allow: ["Read"]'),
    agent("permission: maybe") + workflow('deny: ["Bash"]'),
  ],
  C132: [
    agent("backend: codex", "auto_memory: «on»"),
    agent("backend: codex") + workflow("auto_memory: «on»"),
    agent("model: opus") + workflow("auto_memory: on"),
  ],
  C136: [
    agent("backend: grok", "«permission»: deny"),
    agent("backend: claw", "«permission»: ask", "tools: [bash]"),
    gated("tools: [bash]"),
    agent("backend: grok", "permission: deny") + workflow("sandbox: none"),
  ],
  C167: [
    gated('«deny»: ["Bash"]', "tools: [bash, repl]"),
    gated('deny: ["Bash(rm *)"]', "tools: [bash]"),
    gated('deny: ["class:shell"]'),
    gated('«allow»: ["class:shell"]'),
  ],
  C351: [
    gated('«deny»: ["class:shell"]'),
    gated('deny: ["class:shell"]', "tools: [bash]"),
    gated('deny: ["Bash"]', "codemode: on"),
  ],
  C173: [
    agent(...fallback("«again»", "metered: true")),
    agent("backend: claw", ...fallback("«cli»", "backend: codex")),
    agent(...fallback("one", "model: a"), "  «one»:", "    model: b"),
    agent(...fallback("leave", "action: skip")),
  ],
  C174: [agent('backend: "${B:-claw}"', "command: «mine»"), agent("backend: claude_code", "command: mine")],
  C175: [agent(...fallback("f", "model: a", "on: [auth, «timeout»]"))],
  C176: [
    agent("permission: ask", ...fallback("«cli»", "backend: kimi")),
    agent("permission: deny", ...fallback("cli", "backend: kimi")),
    agent("backend: claw", ...fallback("«cli»", "backend: claude_code")),
    agent("backend: claw", "tools: [bash]", ...fallback("cli", "backend: claude_code")),
    agent("session: persist", ...fallback("«cli»", "backend: pi")) + workflow("default_backend: codex"),
  ],
  C185: [agent("backend: grok", "ambient_context: «all»"), agent("backend: claw", "ambient_context: all")],
  C186: [
    agent("backend: codex", 'model: «"openai_compatible/x"»'),
    agent("provider: openai", 'model: «"openai_compatible/x"»'),
    agent('backend: "${B:-codex}"', 'model: "openai_compatible/x"'),
  ],
  C187: [
    agent("backend: «opencode»") + workflow("ambient_context: workspace"),
    agent("backend: claw", "ambient_context: «none»", ...fallback("f", "backend: kimi")),
    agent("backend: opencode"),
  ],
  C267: [agent("backend: codex", "interaction: «async»"), agent("backend: claw", "interaction: async")],
  C270: [agent("backend: pi", "tools: «[]»"), agent("backend: claw", "tools: []")],
  C271: [agent("backend: codex", "interaction: «human»"), agent("backend: codex", "interaction: none")],
  C316: [agent("backend: codex", "tools: «[bash]»"), agent("backend: codex", "tools: [bash]", "readonly: true")],
  C319: [memory("«visibility»: global"), memory("visibility: global", "write: false")],
  C321: [agent("backend: «kimi»"), agent("backend: kimi") + workflow("sandbox: none")],
});
