import { expect, test } from "vitest";
import { isSameDiagnostic } from "./diagnostics";

const range = (line = 1, character = 2) => ({ start: { line: 1, character: 0 }, end: { line, character } });
const related = (changes = {}) => [{ message: "here", location: { uri: "a", range: range(), ...changes } }];
const diagnostic = () => ({
  code: "C001",
  severity: 1,
  message: "a",
  range: range(),
  relatedInformation: related(),
  data: { engine: [{ code: "C001", severity: "error" }] },
});

test("two diagnostics with the same fields are the same", () => {
  expect(isSameDiagnostic(diagnostic(), diagnostic())).toBe(true);
});

test.each([
  { code: "C002" },
  { severity: 2 },
  { message: "b" },
  { range: range(2) },
  { range: range(1, 3) },
  { tags: [1] },
  { relatedInformation: undefined },
  { relatedInformation: related({ uri: "b" }) },
  { relatedInformation: related({ range: range(2) }) },
  { relatedInformation: [{ ...related()[0], message: "there" }] },
  { data: { engine: [] } },
  { data: { engine: [{ code: "C001", severity: "warning" }] } },
])("one with %j is another", (change) => {
  const other = { ...diagnostic(), ...change };
  expect([isSameDiagnostic(diagnostic(), other), isSameDiagnostic(other, diagnostic())]).toEqual([false, false]);
});
