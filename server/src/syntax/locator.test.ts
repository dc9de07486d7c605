import { expect, test } from "vitest";
import { siteIn } from "../text/site";
import { locator } from "./locator";

test("a site is found at its anchor's offset however many were asked for before, and a stray one is refused", () => {
  const [whole, stray, ...anchors] = Array.from({ length: 1002 }, () => ({ path: "a.bot", text: "abc" }));
  const starts = anchors.map((_, index) => index * 3);
  const locate = locator(whole, anchors, starts);
  expect(() => locate(siteIn(stray, 0, 1))).toThrow("not in this version of a.bot");
  expect(anchors.map((anchor) => locate(siteIn(anchor, 1, 2)).start - 1)).toEqual(starts);
  expect(locate(siteIn(whole, 1, 2))).toEqual({ start: 1, end: 2 });
  expect(() => locate(siteIn(stray, 0, 1))).toThrow("not in this version of a.bot");
});
