import fc from "fast-check";
import { expect, test } from "vitest";
import { witnessOf } from "../../dry-run/workflow/search/witness";
import { type Trace, type WalkedBot } from "../../dry-run/workflow/trace";
import { LIVE_CHECK, randomWorkflows, REPORTERS, WRITERS } from "../../testing/random-workflows";
import { walkedBotOf, walkWith } from "../../testing/walks";
import { strengthOf } from "./grades";
import { isUnspent } from "./ways";

/** The writers whose work lands on a walk although every check since has failed. */
function badLandingsIn({ visits, answers }: Trace): string[] {
  const counts = new Map<string, number>();
  let unchecked: string | undefined;
  return visits.flatMap(({ node }) => {
    const visit = counts.get(node) ?? 0;
    counts.set(node, visit + 1);
    if (WRITERS.includes(node)) unchecked = node;
    if (node === LIVE_CHECK || (REPORTERS.includes(node) && answers.get(node)![visit]!.get("f"))) unchecked = undefined;
    return unchecked && (node === "ship" || node === "done") ? [unchecked] : [];
  });
}

/** Walks with every sequence of answers, as an odometer whose digits are the visits. */
function* everyWalk(program: WalkedBot): Iterable<Trace> {
  for (const v of [false, true]) {
    for (let script: [string, boolean][] | undefined = []; script;) {
      const given = (name: string) => [...script!.filter(([node]) => node === name).map(([, f]) => f), false];
      const answers = new Map([...WRITERS, ...REPORTERS, "j"].map((name) => [name, given(name)]));
      const trace = walkWith(program, answers, v, 40);
      yield trace;
      const asked = trace.visits.filter(({ node }) => answers.has(node)).slice(0, 12);
      const tried: [string, boolean][] = asked.map(({ node }, index) => [node, script![index]?.[1] ?? false]);
      const last = tried.findLastIndex(([, f]) => !f);
      script = last < 0 ? undefined : [...tried.slice(0, last), [tried[last]![0], true]];
    }
  }
}

test("no answers land bad work past Enforced, and a witness lands it past any other grade", () => {
  const seen = { Enforced: 0, witnessed: 0, unwitnessed: 0 };
  fc.assert(
    fc.property(randomWorkflows, (text) => {
      const program = walkedBotOf(text);
      const landing = new Set([...everyWalk(program)].flatMap(badLandingsIn));
      for (const writer of WRITERS) {
        const graded = strengthOf(program.unit).writers.get(writer);
        if (!graded || graded.grade === "Enforced") {
          expect([...landing]).not.toContain(writer);
          if (graded) seen.Enforced++;
          continue;
        }
        const witness = witnessOf(program, graded.way);
        if (witness) expect(badLandingsIn(witness.trace)).toContain(writer);
        else if ([...graded.way.before, ...graded.way.after].every(({ move }) => isUnspent(move)))
          expect([...landing], "a way that the walker takes has no witness").not.toContain(writer);
        seen[witness ? "witnessed" : "unwitnessed"]++;
      }
    }),
    { seed: 19, numRuns: Number(process.env.RUNS ?? 300) },
  );
  if (process.env.RUNS) console.log(seen);
  expect(seen.Enforced).toBeGreaterThan(20);
  expect(seen.witnessed).toBeGreaterThan(20);
});
