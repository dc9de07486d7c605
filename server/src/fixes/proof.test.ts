import { expect, test } from "vitest";
import { MAIN, snapshotOf, withWorkflow } from "../testing/bots";
import { replace } from "../text/edits";
import { type Remedy, safeFix, suggestion } from "../text/remedy";
import { type Site, siteIn } from "../text/site";
import { fixAll, netEdits } from "./fix-all";
import { offersFor } from "./offers";

const BOT = withWorkflow('tool t:\n  command: "cd ${PWD} && ls; echo done"\n');

/** The offer for the first finding, had its rule proposed this. */
function offerFor(propose: (at: Site) => Remedy, bot = BOT) {
  const snapshot = snapshotOf(bot);
  const [found] = snapshot.diagnostics(MAIN);
  return offersFor(snapshot, [{ ...found!, remedies: () => [propose(found!.site)] }])[0]!;
}

test("a right fix is offered", () => {
  expect(offerFor((at) => safeFix("Right", [replace(at, "$PWD")])).fixes).toHaveLength(1);
});

test.each([
  ['$PWD"', /no longer parse/],
  ["${OLDPWD}", /still be there/],
  ["${API_TOKEN}", /would cause braced-env.secret-inlined/],
  ["$PWD #", /shell would read the rest/],
  ["$PWD x", /shell would read the rest/],
])("a fix that writes %s is refused by name", (text, reason) => {
  expect(offerFor((at) => safeFix("Wrong", [replace(at, text)]))).toEqual({
    fixes: [],
    refusal: { kind: "refusal", reason: "not-proven", detail: expect.stringMatching(reason) },
  });
});

test("a post_create gets the second parse too", () => {
  const sandbox = '  sandbox:\n    image: "x"\n    post_create: "source a && ls"\n';
  const bot = withWorkflow('tool t:\n  command: "ls -l"\n').replace("  entry", `${sandbox}  entry`);
  const offered = (text: string) => offerFor((at) => safeFix("Try", [replace(at, text)]), bot).fixes.length;
  expect([offered("."), offered(". #")]).toEqual([1, 0]);
});

test("a fix whose edits overlap, or a rule that throws, costs only that fix", () => {
  const twice = (at: Site) =>
    safeFix("Wrong", [replace(at, "a"), replace(siteIn(at.anchor, at.start + 1, at.end), "b")]);
  expect(offerFor(twice).refusal?.detail).toMatch(/overlap/);
  expect(offerFor(() => expect.unreachable("broken")).refusal?.detail).toMatch(/broken/);
});

test("a suggestion may change the program, but must parse", () => {
  const offered = (text: string) => offerFor((at) => suggestion("Try", "Differs.", [replace(at, text)])).fixes.length;
  expect([offered("a b"), offered('"')]).toEqual([1, 0]);
});

test("fix all settles, with the file's own line ends, and skips what a comment silences", () => {
  const bot = (read: string) =>
    withWorkflow(
      `tool a:\n  command: |\n    du ${read}\n    ls ${read}/${read}\n\n## botwright: ignore braced-env\ntool b:\n  command: "cd \${PWD}"\n`,
    ).replaceAll("\n", "\r\n");
  const snapshot = snapshotOf(bot("${PWD}"));
  const result = fixAll(snapshot, [MAIN]);
  expect([result.after.text(MAIN), result.applied.length]).toEqual([bot("$PWD"), 3]);
  expect(snapshot.fork(netEdits(snapshot, result)).text(MAIN)).toBe(bot("$PWD"));
  expect(fixAll(result.after, [MAIN]).applied).toEqual([]);
});
