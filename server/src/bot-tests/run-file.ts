import type { Snapshot } from "../analysis/snapshot";
import type { Place } from "../dry-run/report";
import { documentOf, faultAt } from "../dry-run/values/values-file";
import { savedPathOf } from "../dry-run/workflow/replay";
import { isUnreadable } from "../model/sources";
import { InputError } from "../text/input-error";
import { MappedText } from "../text/mapped-text";
import type { Location, Site } from "../text/site";
import type { TestFileReport } from "./report";
import { failuresOf, TestRunner } from "./runner";
import { botTestedBy, readTests, TEST_FILE } from "./test-file";

export interface TestRequest {
  readonly path: string;
  /** Give each test its saved path. */
  readonly savedPaths?: boolean;
  /** How errors name the file. */
  readonly shownAs: string;
  readonly isWanted: (name: string) => boolean;
  readonly place: (location: Location) => Place;
}

/** Throws an `InputError` if the file or its bot cannot be used. */
export function runTestFile(snapshot: Snapshot, request: TestRequest): TestFileReport {
  const { path, shownAs, isWanted, place, savedPaths } = request;
  const text = snapshot.text(path);
  if (isUnreadable(text)) throw new InputError(`${shownAs} ${text.reason}.`);
  const hasBot = !isUnreadable(snapshot.text(path.replace(TEST_FILE, ".bot"))) || /^\W*(?:bot|expect)\W*:/m.test(text);
  if (!hasBot) return { path: shownAs, declared: [], tests: [], coverage: { nodes: [], edges: [] } };
  const root = documentOf(MappedText.detached(text, shownAs));
  const bot = botTestedBy(root, path);
  const [unit, source] = [snapshot.unitOf(bot), snapshot.text(bot)];
  if (!unit)
    throw faultAt(
      root.site,
      `The bot ${bot.replace(/^.*\//s, "")} ${isUnreadable(source) ? source.reason : "is not a bot"}. Name it with "bot:".`,
    );
  const runner = new TestRunner(snapshot, unit);
  const placeOf = ({ start, end }: Site) => place({ path, start, end });

  const reached = new Map<unknown, number>();
  const all = readTests(root, unit);
  const declared = all.map(({ name, at }) => ({ name, ...placeOf(at) }));
  const tests = all
    .filter(({ name }) => isWanted(name))
    .map((test) => {
      const run = runner.run(test);
      const visited = run.trace.visits.map(({ node }) => node);
      for (const part of new Set(run.undecided ? [] : [...visited, ...run.trace.edges]))
        reached.set(part, (reached.get(part) ?? 0) + 1);
      const failures = failuresOf(test, run).map(({ at, ...failure }) => ({ ...failure, ...placeOf(at) }));
      return {
        name: test.name,
        ...placeOf(test.at),
        failures,
        visited,
        savedPath: savedPaths ? savedPathOf(run.trace) : undefined,
      };
    });
  const covered = (part: unknown, name: string, site: Site) => ({
    name,
    tests: reached.get(part) ?? 0,
    ...place(unit.locate(site)),
  });
  const nodes = [...unit.nodes.values()].map(({ name, declaration }) => covered(name, name, declaration.name.site));
  const edges = unit.edges.map((edge) => covered(edge, `${edge.from} -> ${edge.to}`, edge.syntax.site));
  return {
    path: shownAs,
    bot: place(unit.locate(runner.program.header)).path,
    declared,
    tests,
    coverage: { nodes, edges },
  };
}
