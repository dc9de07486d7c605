import { expect, test } from "vitest";
import { findProgram } from "../../server/src/host/find-program";
import { SHELLS } from "../../server/src/shell/types";
import { bearsOut, claimsOf, readGenerated } from "./compare";
import { generateScript } from "./generate";
import { runForReal } from "./real-run";

const COUNT = Number(process.env.DIFFERENTIAL_COUNT ?? 300);
const FIRST_SEED = Number(process.env.DIFFERENTIAL_SEED ?? 0);
const BATCH = 100;

for (const shell of SHELLS) {
  const file = process.platform === "win32" ? undefined : findProgram(shell);

  test(
    `${shell} bears out all that the model claims of ${COUNT} generated scripts`,
    { timeout: 0 },
    async (context) => {
      if (file === undefined) return context.skip(`${shell} is not installed`);
      const tally = { calls: 0, maybe: 0, words: 0, unknown: 0 };
      const refuted: string[] = [];
      for (let done = 0; done < COUNT; done += BATCH) {
        const scripts = Array.from({ length: Math.min(BATCH, COUNT - done) }, (_, index) =>
          generateScript(FIRST_SEED + done + index),
        );
        const runs = runForReal(scripts, file, findProgram("dash") ?? file);
        for (const [index, script] of scripts.entries()) {
          const reading = readGenerated(script, shell);
          if (!bearsOut(runs[index]!, reading)) refuted.push(`# seed ${FIRST_SEED + done + index}\n${script}`);
          for (const { argv, runs } of claimsOf(reading)) {
            tally.calls++;
            tally.maybe += Number(runs === "maybe");
            tally.words += argv.length - 1;
            tally.unknown += argv.filter((word) => typeof word === "object" && "unknown" in word).length;
          }
        }
        // The test runner has messages to answer during a long run.
        await new Promise(setImmediate);
      }
      if (process.env.DIFFERENTIAL_COUNT) console.log(shell, { scripts: COUNT, refuted: refuted.length, ...tally });
      expect(refuted).toEqual([]);
      // A model that claimed nothing would never be refuted.
      expect(tally.maybe / tally.calls).toBeLessThan(0.3);
      expect(tally.unknown / tally.words).toBeLessThan(0.3);
    },
  );
}

test("a run that differs from the reading refutes it", () => {
  const reading = readGenerated("probe a; oracle 0 && probe b; probe c", "bash");
  const holds = (...calls: string[]) => bearsOut({ calls: calls.map((call) => [call]), status: 0 }, reading);
  expect([holds("a", "c"), holds("a", "b", "c")]).toEqual([true, true]);
  expect([holds("a"), holds("a", "c", "b"), holds("a", "x", "c")]).toEqual([false, false, false]);
});
