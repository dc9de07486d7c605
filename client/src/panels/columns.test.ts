import { expect, test } from "vitest";
import { columnFor, type Showing } from "./columns";

test.each<[string, Showing[], boolean, number | undefined, number]>([
  ["opens beside a lone source, however narrow", ["source"], false, undefined, 2],
  ["takes an empty group", ["nothing", "source"], true, undefined, 1],
  ["leaves the walkthrough in view", ["other", "source"], true, undefined, 3],
  ["leaves the other panel in view", ["source", "panel"], true, undefined, 3],
  [
    "shares the other panel's group where a fourth column has no room",
    ["other", "source", "panel"],
    false,
    undefined,
    3,
  ],
  ["covers another file sooner than squeeze the source", ["bot", "source"], false, undefined, 1],
  ["stays where the author has put it", ["panel", "source"], true, 1, 1],
  ["moves out when its source is opened in its group", ["bot", "source"], true, 2, 3],
  ["moves back when its source is opened in its group, and there is no room", ["bot", "source"], false, 2, 1],
])("a panel %s", (_, showing, hasRoom, current, column) => {
  expect(columnFor({ showing, hasRoom }, current)).toBe(column);
});
