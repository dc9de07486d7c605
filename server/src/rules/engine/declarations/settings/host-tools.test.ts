import { agent, testCodes, tool, workflow } from "../../../../testing/engine-cases";

const CREATE = '"mcp.iterion_board.create_issue"';

testCodes({
  C328: [
    tool(`command: «${CREATE}»`),
    tool(`command: «${CREATE}»`, "capabilities: []") + workflow("capabilities: [board.create]"),
    tool(`command: ${CREATE}`) + workflow("capabilities: [board.create]"),
    agent("tools: [read_file, get_issue, «close_issue», «mcp__iterion_runs__run_get»]", "capabilities: [board.read]"),
    agent('tools: [«"mcp.iterion_watch.*"»]', "capabilities: [watch.subscribe]"),
    agent("tools: [mcp.github.create_issue]"),
    agent("tools: [create_issue]", "mcp:", "  servers: [github]"),
  ],
  C332: [
    tool('command: "glob"', "«capabilities»: [board.read]"),
    tool(`command: ${CREATE}`, "capabilities: [board.create]"),
  ],
});
