import { expect, test } from "vitest";
import { FOLDER, snapshotOf } from "../../testing/bots";
import { sliceOf } from "../../text/span";
import { moveFiles } from "./move-files";

const BOT = {
  "main.bot":
    'import "lib/steps.bot"\n\nprompt p:\n  {{include "rules.txt"}}\n\nsubbot s:\n  source: "./kids/kid.bot"\n',
  "other.bot": 'import "lib/steps.bot"\nimport "lib/gone.bot"\n',
  "rules.txt": '{{include "text/more.md"}}\n',
  "text/more.md": "More.\n",
  "lib/steps.bot": 'import "deep/gates.bot"\n\ngroup g:\n  subbot s:\n    source: "../kids/kid.bot"\n',
  "lib/deep/gates.bot": "",
  "kids/kid.bot": "",
};

function outcome(moves: Record<string, string>): string[] {
  const snapshot = snapshotOf(BOT);
  const listed = Object.entries(moves).map(([from, to]) => ({ from: `${FOLDER}/${from}`, to: `${FOLDER}/${to}` }));
  const { edits, broken } = moveFiles(snapshot, listed, [FOLDER]);
  const changes = [...edits].flatMap(([path, list]) =>
    list.map((edit) => `${path.slice(FOLDER.length + 1)}: ${sliceOf(snapshot.lines(path).text, edit)} > ${edit.text}`),
  );
  return [...changes.sort(), ...broken];
}

test.each<[Record<string, string>, string[]]>([
  [
    { "lib/steps.bot": "lib/my tasks.bot" },
    ["main.bot: lib/steps.bot > lib/my tasks.bot", "other.bot: lib/steps.bot > lib/my tasks.bot"],
  ],
  [{ "lib/deep": "lib/checks" }, ["lib/steps.bot: deep/gates.bot > checks/gates.bot"]],
  [{ "rules.txt": "laws.txt" }, ["main.bot: rules.txt > laws.txt"]],
  [{ "rules.txt": "text/rules.txt" }, ["main.bot: rules.txt > text/rules.txt", "rules.txt: text/more.md > more.md"]],
  [
    { kids: "team/kids" },
    ["lib/steps.bot: ../kids/kid.bot > ../team/kids/kid.bot", "main.bot: ./kids/kid.bot > ./team/kids/kid.bot"],
  ],
  [
    { "lib/steps.bot": "lib/deep/steps.bot" },
    [
      "lib/steps.bot: ../kids/kid.bot > ../../kids/kid.bot",
      "lib/steps.bot: deep/gates.bot > gates.bot",
      "main.bot: lib/steps.bot > lib/deep/steps.bot",
      "other.bot: lib/steps.bot > lib/deep/steps.bot",
    ],
  ],
  [{ "rules.txt": "a/rules.txt", text: "a/text" }, ["main.bot: rules.txt > a/rules.txt"]],
  [{ "main.bot": "first.bot" }, []],
  [{ ".": "../elsewhere" }, []],
  [{ "lib/dee": "lib/x" }, []],
])("moving %j", (moves, changes) => expect(outcome(moves)).toEqual(changes));

test.each<[Record<string, string>, RegExp]>([
  [{ lib: "lib2" }, /still names lib\/steps.bot: an import must lead into lib/],
  [{ "other.bot": "kids/other.bot" }, /^other.bot still names lib\/steps.bot/],
  [{ "lib/deep/gates.bot": "gates.bot" }, /an import cannot leave/],
  [{ "text/more.md": "../more.md" }, /an include cannot leave/],
  [{ "kids/kid.bot": "kids/kid.old" }, /must end in ".bot"/],
  [{ "rules.txt": 'the "rules".txt' }, /character/],
])("moving %j changes no path into one that the engine refuses", (moves, reason) => {
  expect(new Set(outcome(moves).map((line) => reason.test(line)))).toEqual(new Set([true]));
});
