import { dryRunNode } from "../dry-run/node/dry-run-node";
import type { BodyReport } from "../dry-run/report";
import { sourcesOf, type ValueLayer } from "../dry-run/values/given";
import { failureText } from "../dry-run/workflow/findings";
import { memberTerm } from "../dry-run/workflow/terms";
import type { Ending, Trace, Walk } from "../dry-run/workflow/trace";
import { valuesAt } from "../dry-run/workflow/visit-values";
import type { BotNode } from "../model/graph";
import { json } from "../model/values/format";
import type { ValueObject } from "../model/values/value";
import { builtInVerdict } from "../shell/verdict";
import { count, excerpt } from "../text/words";
import type { Expectation } from "./test-file";

export interface Miss {
  readonly message: string;
  readonly expected: string;
  readonly got: string;
  /** A node that the run should have got to, or should not. */
  readonly wanted?: string;
  readonly unwanted?: string;
}

export const endOf = ({ end, node }: Ending): string => (end === "finished" || end === "deliberate" ? node : "death");

const NOWHERE = { path: "", range: { start: { line: 1, column: 1 }, end: { line: 1, column: 1 } } };

/** What a node's own dry run shows, at each visit with other values. */
function* bodiesOf(trace: Trace, name: string): Iterable<BodyReport> {
  const { unit, sources } = trace.program;
  const seen = new Set<string>();
  for (const visit of trace.visits.filter(({ node }) => node === name)) {
    const values = valuesAt(trace, visit) as ValueObject;
    if (seen.has(json(values))) continue;
    seen.add(json(values));
    const given = sourcesOf(Object.fromEntries(values) as ValueLayer, { commands: sources.given.commands });
    const request = { ...given, witness: false, checker: builtInVerdict, place: () => NOWHERE };
    yield* dryRunNode(unit, unit.nodes.get(name) as BotNode, request).bodies;
  }
}

const commandsOf = ({ shells, engineShell = "bash", run }: BodyReport) =>
  [...(shells?.[engineShell].commands ?? []), ...(run?.commands ?? [])].map(({ argv }) =>
    argv.map((word) => (typeof word === "string" ? word : "…")),
  );

const miss = (what: string, expected: string, got: string, more: Pick<Miss, "wanted" | "unwanted">): Miss => ({
  message: `${what}: expected ${excerpt(expected, 200)}, got ${excerpt(got, 200)}.`,
  expected,
  got,
  ...more,
});

/** Undefined if the walk meets the expectation. */
export function missOf(expectation: Expectation, { trace, ending }: Walk): Miss | undefined {
  const names = trace.visits.map(({ node }) => node);
  if ("node" in expectation && expectation.kind !== "visits" && !names.includes(expectation.node))
    return miss(expectation.node, "a visit", "none", { wanted: expectation.node });
  switch (expectation.kind) {
    case "ends": {
      const [{ end }, got] = [expectation, endOf(ending)];
      if (got === end || (end === "fail" && ending.end === "deliberate")) return undefined;
      const told = got === "death" ? `death (${failureText(ending)})` : got;
      return miss("The end", end, told, got === "done" ? { unwanted: got } : { wanted: end });
    }
    case "visits": {
      const { node, count: wanted } = expectation;
      const got = names.filter((name) => name === node).length;
      return got === wanted
        ? undefined
        : miss(node, count(wanted, "visit"), count(got, "visit"), got > wanted ? { unwanted: node } : { wanted: node });
    }
    case "order": {
      let from = 0;
      const lost = expectation.nodes.find((node) => (from = names.indexOf(node, from) + 1) === 0);
      return lost === undefined
        ? undefined
        : miss("The order", expectation.nodes.join(", "), names.join(", "), { wanted: lost });
    }
    case "path": {
      const [expected, got] = [expectation.nodes.join(", "), names.join(", ")];
      const wanted = expectation.nodes.find((node, index) => node !== names[index]);
      return expected === got ? undefined : miss("The path", expected, got, { wanted });
    }
    case "runs": {
      const { node, argv } = expectation;
      const commands = [...bodiesOf(trace, node)].flatMap(commandsOf);
      if (commands.some((words) => argv.every((word, index) => words[index] === word))) return undefined;
      return miss(`The commands of ${node}`, json(argv), [...new Set(commands.map(json))].join("\n") || "none", {});
    }
    case "sees": {
      const { node, text } = expectation;
      const prompts = [...bodiesOf(trace, node)].filter(
        ({ interpreter }) => interpreter === "model" || interpreter === "person",
      );
      if (prompts.some(({ rendered }) => rendered.includes(text))) return undefined;
      return miss(`The prompts of ${node}`, text, prompts.map(({ rendered }) => rendered).join("\n") || "none", {});
    }
    case "outputs": {
      const { node, fields } = expectation;
      const got = new Map(
        [...fields.keys()].map((name) => [name, memberTerm(trace.outputs.get(node) ?? {}, [name]).value ?? null]),
      );
      return json(got) === json(fields) ? undefined : miss(`The output of ${node}`, json(fields), json(got), {});
    }
    case "unresolved":
      return undefined;
  }
}
