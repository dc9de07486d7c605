import fc from "fast-check";

const SEED = 20261225;

/**
 * Checks a property on `runs` seeded cases. With `FUZZ_SECONDS` set, it runs for that long instead, on a new seed
 * that a failure prints, and says how many inputs it tried.
 */
export function fuzz<Inputs>(property: fc.IProperty<Inputs>, runs = 300): void {
  const seconds = Number(process.env.FUZZ_SECONDS);
  if (!(seconds > 0)) return fc.assert(property, { seed: SEED, numRuns: runs });
  const started = Date.now();
  const run = fc.check(property, { numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000 });
  console.log(`${run.numRuns} inputs tried in ${Math.round((Date.now() - started) / 1000)} s`);
  if (run.failed) throw new Error(fc.defaultReportMessage(run), { cause: run.errorInstance });
}

/** The time limit for a test that calls `fuzz`. */
export const FUZZ_TIMEOUT = 120_000 + (Number(process.env.FUZZ_SECONDS) || 0) * 1000;

/** Texts made by joining pieces that mean something to the code under test. */
export const textsOf = (pieces: readonly string[], maxLength = 16): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((chosen) => chosen.join(""));
