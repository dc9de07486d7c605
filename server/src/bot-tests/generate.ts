import { Document, isCollection, visit } from "yaml";
import { sourcesOf } from "../dry-run/values/given";
import { Allowance, PATH_STEPS, runToEnd } from "../dry-run/workflow/limits";
import { documentOf } from "../dry-run/values/values-file";
import { readSavedPath } from "../dry-run/workflow/replay";
import { listAt, scalarAt } from "../syntax/yaml";
import { MappedText } from "../text/mapped-text";
import { Search } from "../dry-run/workflow/search/search";
import { passScenario, type Trace } from "../dry-run/workflow/trace";
import { walk } from "../dry-run/workflow/walk/walk";
import type { BotEdge } from "../model/graph";
import { json } from "../model/values/format";
import { toJsonData } from "../model/values/json-data";
import type { Value, ValueObject } from "../model/values/value";
import { getOrAdd } from "../text/collections";
import { InputError } from "../text/input-error";
import { endOf } from "./expectations";
import { groundsAt } from "./grounds";
import type { TestRun, TestRunner } from "./runner";

const MOST_ROUNDS = 40;
const LONGEST_PATH = 25;

interface Draft {
  readonly vars: ValueObject;
  readonly answers: ReadonlyMap<string, readonly ValueObject[]>;
  readonly run: TestRun;
}

/** A test that goes the way of a walk, and gives only the fields that its edges read. */
function draftOf(runner: TestRunner, trace: Trace): Draft | undefined {
  const vars = new Map([...trace.scenario.vars, ...trace.program.sources.given.vars]);
  const fields = new Map<string, Set<string>>();
  for (const [node, visits] of trace.scenario.answers)
    fields.set(node, new Set(visits.flatMap((one) => [...one.keys()])));
  let decisions = trace.decisions;
  let isMadeUp = runner.run({ sources: sourcesOf({}), answers: new Map() }).isMadeUp;
  const fallbacks = new Map<string, Value>();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const { choice, value = null } of decisions.flatMap(groundsAt).filter((ground) => isMadeUp(ground.choice))) {
      const { answer, name } = choice;
      if (name === undefined) continue;
      if (answer) getOrAdd(fields, answer.node, () => new Set()).add(name);
      else if (!vars.has(name)) vars.set(name, value);
      getOrAdd(fallbacks, `${answer?.node} ${name}`, () => value);
    }
    const answers = new Map(
      [...fields].map(([node, names]) => {
        const visits = (trace.answers.get(node) ?? [new Map<string, Value>()]).map(
          (output): ValueObject =>
            new Map([...names].map((name) => [name, output.get(name) ?? fallbacks.get(`${node} ${name}`) ?? null])),
        );
        const last = json(visits.at(-1) ?? null);
        return [node, visits.slice(0, visits.findLastIndex((one) => json(one) !== last) + 2)];
      }),
    );
    const run = runner.run({ sources: sourcesOf({ vars }), answers });
    if (!run.undecided) return run.ending.end === "timed_out" ? undefined : { vars, answers, run };
    [decisions, isMadeUp] = [run.trace.decisions, run.isMadeUp];
  }
  return undefined;
}

function nameOf({ run }: Draft, edge: BotEdge | undefined, taken: ReadonlySet<unknown>): string {
  let name = `${edge ? `${edge.from} goes to ${edge.to}, and ` : ""}the run ends in ${endOf(run.ending)}`;
  while (taken.has(name)) name += ", again";
  return name;
}

function testOf({ vars, answers, run }: Draft, name: string) {
  const path = run.trace.visits.map(({ node }) => node);
  const counted = path.filter((node) => run.trace.program.unit.nodes.has(node));
  const visits = Object.fromEntries(
    [...new Set(counted)].map((node) => [node, path.filter((one) => one === node).length]),
  );
  const outputs = [...answers]
    .filter(([node, given]) => path.includes(node) && given.some(({ size }) => size > 0))
    .map(([node, given]) => [node, toJsonData(given.length > 1 ? given : (given[0] ?? null))]);
  const unresolved = [...new Set(run.faults.map(({ node }) => node))];
  return {
    name,
    vars: vars.size > 0 ? toJsonData(vars) : undefined,
    outputs: outputs.length > 0 ? Object.fromEntries(outputs) : undefined,
    expect: {
      ends: endOf(run.ending),
      ...(path.length > LONGEST_PATH ? { visits } : { path }),
      unresolved: unresolved.length > 0 ? unresolved : undefined,
    },
  };
}

/** The text of a suite that takes each edge that the search reaches. It records what the bot does, right or wrong. */
export function generateTests(runner: TestRunner): string {
  const program = { ...runner.program, sources: sourcesOf({}) };
  const passes = [true, false].map((bias) => ({
    title: "",
    ...runToEnd(walk(program, passScenario(bias), new Allowance(PATH_STEPS))),
  }));
  const search = new Search(program, passes);
  runToEnd(search.run());
  const covered = new Set<BotEdge>();
  const names = new Set<string>();
  const tests = search.walks.flatMap(({ trace }) => {
    const draft = draftOf(runner, trace);
    const hasDeadBranch = draft && draft.run.trace.deadBranches.length > 0 && endOf(draft.run.ending) !== "death";
    const fresh = draft?.run.trace.edges.filter((edge) => !covered.has(edge)) ?? [];
    if (!draft || hasDeadBranch || (fresh.length === 0 && names.size > 0)) return [];
    for (const edge of fresh) covered.add(edge);
    const edge = fresh.find(({ from }) => program.unit.outgoing(from).length > 1) ?? fresh[0];
    const name = nameOf(draft, edge, names);
    names.add(name);
    return testOf(draft, name);
  });
  if (tests.length === 0) throw new InputError("No path of this bot can be told by values that a test can give.");
  return `# These tests record what the bot does today. Read each, and keep what it ought to do.\nversion: 1\ntests:\n${itemsText(tests, "  ")}`;
}

function itemsText(tests: readonly object[], indentation: string): string {
  const document = new Document(tests);
  visit(document, {
    Pair(_, { key, value }, ancestors) {
      const isLeaf = ancestors.length > 4 || String(key) === "vars";
      if (isLeaf && isCollection(value)) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 116, flowCollectionPadding: false }).replace(/^(?=.)/gm, indentation);
}

/** The text of a test file, which may be empty, with one more test at its end: that of a saved path. */
export function withTestOfPath(runner: TestRunner, savedPath: string, old: string): string {
  const { unit } = runner.program;
  const { scenario, fixtures, sources } = readSavedPath(
    documentOf(MappedText.detached(savedPath)),
    unit,
    sourcesOf({}),
  );
  const { trace } = runToEnd(walk({ ...runner.program, sources, fixtures }, scenario, new Allowance(PATH_STEPS)));
  const draft = draftOf(runner, trace);
  const cut = trace.loopsCutShort.size > 0 ? 0 : trace.visits.length;
  if (!draft || trace.visits.slice(0, cut).some(({ node }, index) => draft.run.trace.visits[index]?.node !== node))
    throw new InputError("This path rests on values that a test cannot be given from here, such as fixtures.");

  const head = old.trim() === "" ? "version: 1\ntests:\n" : old.replace(/\n?$/, "\n");
  const namesIn = (text: string) =>
    listAt(documentOf(MappedText.detached(text)), "tests").map((test) => scalarAt(test, "name")?.text);
  const names = namesIn(head);
  const edge = draft.run.trace.edges.findLast(({ from }) => unit.outgoing(from).length > 1);
  const text =
    head + itemsText([testOf(draft, nameOf(draft, edge, new Set(names)))], /^( *)- /m.exec(head)?.[1] ?? "  ");
  if (namesIn(text).length !== names.length + 1)
    throw new InputError("The file does not end with its list of tests, so none can be added.");
  return text;
}
