import { expect, test } from "vitest";
import { NameHistory } from "./renames";

test.each([
  ["a name that is typed on", ["a b c", "a bx c", "a bxy c"], "b>bx bx>bxy"],
  ["a name that is first deleted", ["a b c", "a c", "a x c"], "b>x"],
  ["the members of a group", ["g.a g.b c", "h.a h.b c"], "g.a>h.a g.b>h.b"],
  ["a rename after a deletion beside it", ["a b c", "b c", "x c"], "b>x"],
  ["a deletion here and an addition there", ["a b c", "b c", "b c x"], ""],
  ["a move", ["a b c", "a c", "b a c"], ""],
])("%s", (_, lists, expected) => {
  const history = new NameHistory();
  const renames = lists.flatMap((list) => history.advance(list.split(" ")));
  expect(renames.map((pair) => pair.join(">")).join(" ")).toBe(expected);
});
