// npm run bench -- [PART…] [--bot FILE] [--node PROGRAM]… [--write]
import { readFileSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { format, resolveConfig } from "prettier";
import { root } from "../lib/root.mjs";
import { build, orExit, run } from "../lib/run.mjs";
import { scratchFolder } from "../lib/scratch.mjs";
import { check, scaling, tests } from "./command-parts.mjs";
import { programs } from "./program-parts.mjs";
import { sampleBot } from "./sample-bot.mjs";
import { edits, endurance, requests, start } from "./server-parts.mjs";
import { botwright, PEER_VERSIONS, peers, shippedProgram } from "./subjects.mjs";
import { tableOf } from "./table.mjs";

const PARTS = new Map(Object.entries({ edits, requests, start, programs, check, tests, scaling, endurance }));
/** An editor runs the server under a Node of its own. */
const UNDER_EACH_NODE = [edits, requests, start];
const PAGE = path.join(root, "docs/performance.md");
const FIGURES = /(?<=<!-- figures -->\n)[^]*(?=<!-- end of figures -->)/;

function readArguments() {
  const options = {
    bot: { type: "string" },
    node: { type: "string", multiple: true, default: [] },
    write: { type: "boolean" },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const unknown = positionals.find((name) => !PARTS.has(name));
  if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${[...PARTS.keys()].join(", ")}.`);
  if (values.write && positionals.length > 0) throw new Error("--write replaces the whole table, so it takes no part.");
  return { ...values, parts: positionals.length > 0 ? positionals : [...PARTS.keys()] };
}

function conditions(bot, lines) {
  const name = bot ? `\`${path.basename(path.dirname(bot))}/${path.basename(bot)}\`` : "the generated bot";
  const versions = Object.entries(PEER_VERSIONS).map((peer) => peer.join(" "));
  return (
    `Measured on ${name} (${lines.toLocaleString("en")} lines), with Node ${process.version} on ${os.type()}, ` +
    `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, starting at a load average of ${os.loadavg()[0].toFixed(1)}. ` +
    `The peers are ${versions.join(" and ")}.`
  );
}

async function main() {
  const { bot, node: otherNodes, write, parts } = readArguments();
  const folder = scratchFolder();
  // npm runs a script in the checkout, wherever the user is.
  const file = bot ? path.resolve(process.env.INIT_CWD ?? "", bot) : path.join(folder, "sample.bot");
  if (!bot) writeFileSync(file, sampleBot());
  build();
  const ours = botwright(file, shippedProgram());
  const lines = ours.text.trimEnd().split("\n").length;

  const measuredUnder = conditions(bot && file, lines);
  const rows = [];
  for (const program of [process.execPath, ...otherNodes]) {
    const isOther = program !== process.execPath;
    const remark = isOther
      ? `, under Node ${orExit(run(program, ["--version"], { stdio: "pipe" })).stdout.trim()}`
      : "";
    const under = (subject) => ({ program, ...subject });
    for (const name of parts.filter((part) => !isOther || UNDER_EACH_NODE.includes(PARTS.get(part)))) {
      console.error(`Measuring ${name}${remark}…`);
      const measured = await PARTS.get(name)({
        ours: under(ours),
        folder,
        peers: () => peers(lines, folder).map(under),
      });
      for (const [measure, ...cells] of measured) {
        console.error(`  ${[measure, ...cells].join(" | ")}`);
        rows.push([measure + remark, ...cells]);
      }
    }
  }
  const tidy = async (text) => format(text, { ...(await resolveConfig(PAGE)), filepath: PAGE });
  const figures = await tidy(`${measuredUnder}\n\n${tableOf(rows)}\n`);
  console.log(figures);
  if (write) writeFileSync(PAGE, await tidy(readFileSync(PAGE, "utf8").replace(FIGURES, () => `\n${figures}\n`)));
}

await main().catch((error) => {
  console.error(error.message);
  process.exit(2);
});
