import fc from "fast-check";
import { expect, test } from "vitest";
import { filesOf, MAIN, withWorkflow, workspaceOf } from "../testing/bots";
import { fuzz, FUZZ_TIMEOUT } from "../testing/fuzz";
import { alike } from "../text/alike";
import { fact, factAbout, input, perVersion } from "./facts";
import { defineTopic } from "./topics";
import { fieldsOf } from "./types";

const BOT = `schema a:\n  x: int\n\nschema b:\n  y: int\n\n${withWorkflow('tool t:\n  command: "echo t"\n')}`;

/** Gives the unit of each text in turn. */
function versions() {
  const workspace = workspaceOf(filesOf(""));
  // The first version notes nothing.
  workspace.snapshot().unitOf(MAIN);
  const typed = (text: string) => {
    workspace.setText(MAIN, text);
    return workspace.snapshot().unitOf(MAIN)!;
  };
  return { workspace, typed };
}

let schemaReads = 0;
const schemaCount = input(
  defineTopic(({ schemas }) => schemas, alike),
  ({ contents }) => (schemaReads++, contents.schemas.size),
);

function counted() {
  const runs: string[] = [];
  const namesIn = factAbout((unit, schema: string) => {
    runs.push(schema);
    const found = unit.schemas.get(schema);
    return found ? [...fieldsOf(found).keys()] : [];
  });
  const summary = fact((unit) => {
    runs.push("summary");
    return ["a", "b", "c"].map((schema) => namesIn(unit, schema).join()).join("|");
  });
  return { summary, taken: () => runs.splice(0) };
}

test("a fact is worked out again only if something that it read has changed", () => {
  const { typed } = versions();
  const { summary, taken } = counted();
  expect([summary(typed(BOT)), taken()]).toEqual(["x|y|", ["summary", "a", "b", "c"]]);
  expect([summary(typed(BOT.replace("echo t", "echo u"))), taken()]).toEqual(["x|y|", []]);
  expect([summary(typed(BOT.replace("y:", "z:"))), taken()]).toEqual(["x|z|", ["b", "summary"]]);
});

test("one that comes out the same leaves standing what rests on it", () => {
  const { typed } = versions();
  const { summary, taken } = counted();
  summary(typed(BOT));
  taken();
  expect([summary(typed(BOT.replace("y: int", "y: bool"))), taken()]).toEqual(["x|y|", ["b"]]);
});

test("finding nothing is a read too", () => {
  const { typed } = versions();
  const { summary } = counted();
  summary(typed(BOT));
  expect(summary(typed(`schema c:\n  w: int\n\n${BOT}`))).toBe("x|y|w");
});

test("a fork and an older version each keep their own answers, and cost the latest version none", () => {
  const { workspace, typed } = versions();
  const { summary, taken } = counted();
  const older = typed(BOT.replace("x:", "v:"));
  const latest = typed(BOT);
  summary(latest);
  const at = BOT.indexOf("y:");
  const fork = workspace.snapshot().fork(new Map([[MAIN, [{ start: at, end: at + 1, text: "z" }]]]));
  expect([older, fork.unitOf(MAIN)!].map(summary)).toEqual(["v|y|", "x|z|"]);
  taken();
  expect([summary(latest), summary(typed(`${BOT}# more\n`)), taken()]).toEqual(["x|y|", "x|y|", []]);
});

test("whatever uses a per-version value is worked out for each version", () => {
  const { typed } = versions();
  const lengthIn = perVersion((unit) => () => unit.main.text.length);
  const length = fact((unit) => lengthIn(unit)());
  expect([BOT, `${BOT}\n`].map((text) => length(typed(text)))).toEqual([BOT.length, BOT.length + 1]);
});

test("answers about names that were typed on the way are dropped", () => {
  const { typed } = versions();
  const held = factAbout((_unit, name: string) => ({ name }));
  const first = held(typed(BOT), "name 0");
  const lasting = held(typed(BOT), "always");
  for (let count = 1; count < 100; count++) {
    const unit = typed(`${BOT}# ${count}\n`);
    held(unit, `name ${count}`);
    expect(held(unit, "always")).toBe(lasting);
  }
  expect(held(typed(BOT), "name 0")).not.toBe(first);
});

test("forks of a bot that was never edited share their work", () => {
  const snapshot = workspaceOf(filesOf(BOT)).snapshot();
  snapshot.unitOf(MAIN);
  const { summary, taken } = counted();
  const forked = (text: string) => snapshot.fork(new Map([[MAIN, [{ start: 0, end: 0, text }]]])).unitOf(MAIN)!;
  summary(forked("# one\n"));
  taken();
  expect([summary(forked("# two\n")), taken().includes("b")]).toEqual(["x|y|", false]);
});

test("an answer about an object that a keystroke replaced is dropped, and one still in use is not", () => {
  const { typed } = versions();
  const about = factAbout((unit, subject: object) => ({ subject, entry: unit.entry }));
  const [passing, lasting] = [{}, {}];
  const first = typed(BOT);
  const [dropped, kept] = [about(first, passing), about(first, lasting)];
  for (const count of [1, 2, 3]) expect(about(typed(`${BOT}# ${count}\n`), lasting)).toBe(kept);
  expect(about(typed(BOT), passing)).not.toBe(dropped);
});

test("once a file is prepared for edits, its first edit finds the facts noted", () => {
  const workspace = workspaceOf(filesOf(BOT));
  const { summary, taken } = counted();
  const before = workspace.snapshot().diagnostics(MAIN);
  expect(workspace.isUnprepared(MAIN)).toBe(true);
  workspace.prepareForEdits(MAIN);
  expect(workspace.isUnprepared(MAIN)).toBe(false);
  expect(
    workspace
      .snapshot()
      .diagnostics(MAIN)
      .map(({ message }) => message),
  ).toEqual(before.map(({ message }) => message));
  summary(workspace.snapshot().unitOf(MAIN)!);
  taken();
  workspace.setText(MAIN, `${BOT}# more\n`);
  expect([summary(workspace.snapshot().unitOf(MAIN)!), taken()]).toEqual(["x|y|", []]);
});

test("a settled fact whose topics an edit leaves alone is not even looked into", () => {
  const { typed } = versions();
  const count = fact((unit) => schemaCount(unit));
  const readsFor = (text: string) => {
    schemaReads = 0;
    return [count(typed(text)), schemaReads];
  };
  const texts = [BOT, ...["u", "v", "w"].map((word) => BOT.replace("echo t", `echo ${word}`)), `schema c:\n${BOT}`];
  expect(texts.map(readsFor)).toEqual([
    [2, 1],
    [2, 1],
    [2, 0],
    [2, 0],
    [3, 1],
  ]);
});

test("an answer that an older version asked for last is not dropped from under the latest", () => {
  const { typed } = versions();
  const subject = {};
  const token = factAbout((unit, about: object) => ({ about, entry: unit.entry }));
  const holder = fact((unit) => [token(unit, subject)]);
  const versionAt = (count: number) => typed(`${BOT}# ${count}\n`);
  const older = versionAt(1);
  holder(older);
  holder(versionAt(2));
  token(older, subject);
  const latest = versionAt(3);
  expect(holder(latest)[0]).toBe(token(latest, subject));
});

test(
  "whatever is swept, skipped or asked by older versions and forks, a version has one answer to each question",
  () => {
    const objects = Array.from({ length: 4 }, () => ({}));
    const token = factAbout((unit, subject: unknown) => ({ vars: typeof subject === "object" && unit.vars.size }));
    const holder = factAbout((unit, subject: unknown) => ({ token: token(unit, subject) }));
    const subject = fc.oneof(fc.constantFrom(...objects), fc.nat(3), fc.nat(500));
    const step = fc.record({
      how: fc.constantFrom("type", "type", "declare", "fork", "look back", "rest"),
      asked: fc.array(fc.tuple(subject, fc.boolean()), { maxLength: 12, size: "max" }),
    });
    const property = fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), (steps) => {
      const { workspace, typed } = versions();
      let text = `vars:\n  first: int\n\n${BOT}`;
      const units = [typed(text)];
      steps.forEach(({ how, asked }, index) => {
        if (how === "type") units.push(typed((text += `# ${index}\n`)));
        if (how === "declare") units.push(typed((text = text.replace("\n", `\n  v${index}: int\n`))));
        const fork = () => workspace.snapshot().fork(new Map([[MAIN, [{ start: 0, end: 0, text: "# a\n" }]]]));
        const unit = how === "fork" ? fork().unitOf(MAIN)! : units.at(how === "look back" ? -2 : -1);
        for (const [one, both] of unit ? asked : []) {
          const held = holder(unit, one).token;
          expect(held.vars).toBe(typeof one === "object" && unit.contents.vars.size);
          if (both && how !== "look back") expect(token(unit, one)).toBe(held);
        }
      });
    });
    fuzz(property, 30);
  },
  FUZZ_TIMEOUT,
);
