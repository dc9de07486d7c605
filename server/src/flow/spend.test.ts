import fc from "fast-check";
import { expect, test } from "vitest";
import { bot, builder, reviewer } from "../rules/facade/examples";
import { unitOf } from "../testing/bots";
import { walkedBotOf, walkWith } from "../testing/walks";
import { randomWorkflows, REPORTERS, WRITERS } from "../testing/random-workflows";
import { spendOf, visitBoundsOf } from "./spend";

const visits = (...edges: string[]) =>
  spendOf(
    unitOf(bot(["vars:\n  n: int = 4\n", builder(), reviewer(["ok: bool"]), "agent plan:\n  model: m\n"], ...edges)),
  ).nodes.map(({ name, most, by }) => `${name} ${most} ${by.join(", ")}`.trim());

test("an inner loop starts anew in each round of an outer one", () => {
  const edges = ["plan -> build -> review", "review -> build when not ok as inner(2)", "review -> plan as outer(3)"];
  expect(visits(...edges)).toEqual(["build 12 inner(2), outer(3)", "review 12 inner(2), outer(3)", "plan 4 outer(3)"]);
  expect(visits(...edges, "budget:\n    max_iterations: 5")[0]).toBe("build 5 max_iterations: 5");
});

test.each([
  ['"{{vars.n}}"', "build 5 again(4, the default of n)"],
  ['"{{outputs.review.n}}"', "build Infinity again, whose cap is set at run time"],
])("a cap of %s", (cap, wanted) =>
  expect(visits("build -> review", `review -> build as again(${cap})`)[0]).toBe(wanted),
);

test("no walk exceeds the stated worst case", () => {
  let met = 0;
  const scripts = fc.array(fc.array(fc.boolean(), { minLength: 1, maxLength: 6 }), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(randomWorkflows, fc.array(scripts, { minLength: 8, maxLength: 8 }), (text, all) => {
      const program = walkedBotOf(text.replaceAll("(1)", "(2)"));
      const boundOf = visitBoundsOf(program.unit)!;
      for (const script of all) {
        const answers = new Map([...WRITERS, ...REPORTERS, "j"].map((name, index) => [name, script[index]!]));
        const names = walkWith(program, answers, script[0]![0]!, 300).visits.map(({ node }) => node);
        for (const name of new Set(names)) {
          const count = names.filter((one) => one === name).length;
          expect(count).toBeLessThanOrEqual(boundOf(name).most);
          if (count > 1 && count === boundOf(name).most) met++;
        }
      }
    }),
    { seed: 20, numRuns: Number(process.env.RUNS ?? 200) },
  );
  expect(met).toBeGreaterThan(20);
});
