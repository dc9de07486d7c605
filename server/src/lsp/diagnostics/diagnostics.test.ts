import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { isShownAs, toLspDiagnostic } from "./diagnostics";
import { View } from "../documents/view";

const opened = (uri) => [uri, TextDocument.create(uri, "bot", 1, "abc\ndef\nghi\n")];
const view = new View(undefined, new Map(["a", "b"].map(opened)), false);

const location = (changes = {}) => ({ path: "a", start: 4, end: 6, ...changes });
const related = (changes = {}) => [{ label: "here", location: location(changes) }];
const diagnostic = () => ({
  code: "C001",
  severity: "error",
  message: "a",
  location: location(),
  related: related(),
  unnecessary: false,
  engine: [{ code: "C001", severity: "error" }],
});

const isShownAlike = (a, b) => isShownAs(view, a, toLspDiagnostic(view, b));

test("two diagnostics with the same fields are shown alike", () => {
  expect(isShownAlike(diagnostic(), diagnostic())).toBe(true);
});

test.each([
  { code: "C002" },
  { severity: "warning" },
  { message: "b" },
  { location: location({ start: 0 }) },
  { location: location({ end: 7 }) },
  { location: location({ end: 10 }) },
  { unnecessary: true },
  { related: [] },
  { related: related({ path: "b" }) },
  { related: related({ end: 10 }) },
  { related: [{ ...related()[0], label: "there" }] },
  { engine: [] },
  { engine: [{ code: "C001", severity: "warning" }] },
])("one with %j is shown anew", (change) => {
  const other = { ...diagnostic(), ...change };
  expect([isShownAlike(diagnostic(), other), isShownAlike(other, diagnostic())]).toEqual([false, false]);
});
