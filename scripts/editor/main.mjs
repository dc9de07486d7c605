// Runs the editor suite against the built extension: npm run test:editor -- [--host NAME]… [TOPIC]…
// It uses code-server if CODE_SERVER_HOME is set, and otherwise downloads VS Code. EDITOR_LOG=1 shows its console.
import { parseArgs } from "node:util";
import { canRun, runSuite } from "./suite.mjs";
import { runWindowSuite } from "./window-suite.mjs";
import { build } from "../lib/run.mjs";
import { Tally } from "../lib/tally.mjs";

const HOSTS = ["trusted", "restricted", "web", "window"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { host: { type: "string", multiple: true, default: HOSTS } },
});
const unknown = values.host.find((host) => !HOSTS.includes(host));
if (unknown) {
  console.error(`There is no host ${unknown}. There are: ${HOSTS.join(", ")}.`);
  process.exit(2);
}

build();
const tally = new Tally();
for (const host of values.host) {
  if (!canRun(host)) {
    console.log(`skip  ${host}: it needs code-server (set CODE_SERVER_HOME)`);
    continue;
  }
  const running = host === "window" ? runWindowSuite(positionals) : runSuite(host, positionals);
  const results = await running.catch((error) => [{ name: "the suite", error: String(error) }]);
  for (const { name, error } of results) tally.record(`${host}: ${name}`, error);
}
tally.finish("editor");
