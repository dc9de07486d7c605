import { expect, test } from "vitest";
import { withWorkflow } from "../testing/bots";
import { checkFix, diagnosticsOf } from "../testing/check";

const importing = (...paths: string[]) => paths.map((path) => `import "${path}"\n`).join("");
const main = (...paths: string[]) => withWorkflow(`${importing(...paths)}\ntool t:\n  command: "echo a"\n`);
const FRAGMENTS = { "lib/steps.bot": "", "lib/deep/gates.bot": "" };

test.each([
  ["lib/stpes.bot", "lib/steps.bot"],
  ["lib/Steps.bot", "lib/steps.bot"],
  ["lib/gates.bot", "lib/deep/gates.bot"],
  ["lib/old/steps.bot", "lib/steps.bot"],
])("E046 on %s offers %s", (written, meant) => {
  checkFix("E046", { ...FRAGMENTS, "main.bot": main(written) }, { ...FRAGMENTS, "main.bot": main(meant) }, /Change to/);
});

test("in a fragment, the path is from that fragment", () => {
  const bot = (path: string) => ({ ...FRAGMENTS, "main.bot": main("lib/steps.bot"), "lib/steps.bot": importing(path) });
  checkFix("E046", bot("gates.bot"), bot("deep/gates.bot"), /Change to/);
});

test.each([[["lib/other.bot"]], [["lib/step.bot", "lib/steps.bot"]]])(
  "%j: no file is near and not imported",
  (paths) => {
    const [found] = diagnosticsOf("E046", { ...FRAGMENTS, "main.bot": main(...paths) });
    expect([found?.message, found?.remedies()]).toEqual([expect.stringMatching(/does not exist\.$/), []]);
  },
);
