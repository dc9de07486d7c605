import { expect, test } from "vitest";
import { type EditedText, sameShape } from "./same-shape";

/** « and » enclose what was edited. */
function edited(marked: string): EditedText {
  const spans = [...marked.matchAll(/«(.*?)»/gs)].map((match, index) => {
    const start = match.index - 2 * index;
    return { start, end: start + match[1]!.length };
  });
  return { text: marked.replace(/[«»]/g, ""), edited: spans };
}

test.each([
  ["git show «''a''» b", "git show «'a'» b"],
  ["echo «»{a,b}«» | c", "echo «'»{a,b}«'» | c"],
  ["«»a | b", "«set -e; »a | b"],
  ["«»a | b", "«set -o pipefail\n»a | b"],
  ['x="$(git show «$a» b)"', 'x="$(git show «"$a"» b)"'],
  ["echo «$a»", 'echo «"$(printf %s "$a")"»'],
  ["cat <<E\n«a»\nE\nb", "cat <<E\n«$b»\nE\nb"],
])("%j keeps its shape as %j", (before, after) => {
  expect(sameShape(edited(before), edited(after))).toBe(true);
});

test.each([
  ["echo «a» b", "echo «a c» b"],
  ["echo «a» b", "echo «a;» b"],
  ["echo «a» b", "echo «'a» b"],
  ["echo «a» b; c", "echo «#» b; c"],
  ["echo «a» b", "echo «a» c"],
  ["a «&&» b", "a «||» b"],
  ['x="$(git «a» b)"', 'x="$(git «a |» b)"'],
  ["«»a | b", "«c && »a | b"],
  ["cat <<E\n«a»\nb\nE", "cat <<E\n«E»\nb\nE"],
])("%j changes its shape as %j", (before, after) => {
  expect(sameShape(edited(before), edited(after))).toBe(false);
});
