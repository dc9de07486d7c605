import { expect, test } from "vitest";
import { type Fixture, withWorkflow } from "./bots";
import { check, diagnosticsOf } from "./check";

const mapTexts = (fixture: Fixture, change: (text: string) => string): Fixture =>
  typeof fixture === "string"
    ? change(fixture)
    : Object.fromEntries(Object.entries(fixture).map(([path, text]) => [path, change(text)]));

/** Turns each `«…»` into a marker line below it. */
const withMarkerLines = (code: string) => (text: string) =>
  text.replace(/^.*«.*$/gm, (line) => {
    const markers = [...line.matchAll(/«(.*?)»/g)].map(({ 1: word = "", index }, earlier) => {
      const start = index - 2 * earlier;
      const carets = "^".repeat(word.length);
      return start === 0 ? `//<${carets.slice(3)}` : `//${" ".repeat(start - 2)}${carets}`;
    });
    return [line.replace(/[«»]/g, ""), ...markers.map((marker) => `${marker} ${code}`)].join("\n");
  });

/** One test for each case: the code is given at each `«…»` and nowhere else. A case with no mark is a near miss. */
export function testCodes(cases: Readonly<Record<string, readonly Fixture[]>>): void {
  for (const [code, fixtures] of Object.entries(cases)) {
    test.each(fixtures.map((fixture, index) => ({ fixture, number: index + 1 })))(
      `${code}, case $number`,
      ({ fixture }) => {
        check(code, mapTexts(typeof fixture === "string" ? withWorkflow(fixture) : fixture, withMarkerLines(code)));
      },
    );
  }
}

/** Every engine code that a fixture gets, in file order. */
export function expectEngineCodes(fixture: Fixture, wanted: readonly string[]): void {
  expect(diagnosticsOf(/^[CE]\d/, fixture).flatMap(({ engine }) => engine.map(({ code }) => code))).toEqual(wanted);
}

/** A declaration with these lines. A line's own indentation is kept. */
export const block = (header: string, ...lines: string[]): string =>
  `${header}:\n${lines.map((line) => `  ${line}\n`).join("")}\n`;

export const agent = (...lines: string[]): string => block("agent a", ...lines);

export const tool = (...lines: string[]): string => block("tool a", ...lines);

/** Runs the node `a`. */
export const workflow = (...lines: string[]): string => block("workflow w", "entry: a", ...lines, "a -> done");

export const ECHO = tool('command: "echo a"');
