import { type CoveredPart, failureText, type TestFileReport, type TestResult } from "../../bot-tests/report";
import { trailText } from "../../dry-run/workflow/text-report";
import { visible, visibleLine } from "../../text/escape";
import { count } from "../../text/words";
import { paintFor, print, printJson, stdout } from "../terminal";
import { annotate } from "./github";

type Printer = (files: readonly TestFileReport[], coverage: boolean) => void;

const detailsOf = ({ failures, visited }: TestResult) =>
  failures.map((failure) => ({ failure, text: failureText(failure, trailText(visited)) }));

function coverageLine(kind: string, parts: readonly CoveredPart[]): string {
  const missed = parts
    .filter(({ tests }) => tests === 0)
    .map(({ name, range }) => `${name} (line ${range.start.line})`);
  return `  ${parts.length - missed.length} of ${count(parts.length, kind)}${missed.length > 0 ? `; not ${missed.join(", ")}` : ""}`;
}

const text: Printer = (files, withCoverage) => {
  const paint = paintFor(stdout);
  for (const { path, tests, coverage } of files) {
    print(`${visibleLine(path)}\n`);
    for (const test of tests) {
      print(`  ${test.failures.length > 0 ? paint("red", "FAIL") : "ok  "} ${visibleLine(test.name)}\n`);
      for (const { failure, text: details } of detailsOf(test))
        print(`${visible(`${path}:${failure.range.start.line}: ${details}`).replace(/^/gm, "       ")}\n`);
    }
    if (withCoverage)
      print(
        `${visible(`Coverage\n${coverageLine("node", coverage.nodes)}\n${coverageLine("edge", coverage.edges)}`).replace(/^/gm, "  ")}\n`,
      );
  }
};

const xml = (value: string) => visible(value).replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

const junit: Printer = (files) => {
  const suites = files.flatMap(({ path, tests }) => [
    `  <testsuite name="${xml(path)}" tests="${tests.length}" failures="${tests.filter(({ failures }) => failures.length > 0).length}">`,
    ...tests.flatMap((test) => [
      `    <testcase name="${xml(test.name)}" classname="${xml(path)}" file="${xml(path)}" line="${test.range.start.line}">`,
      ...detailsOf(test).map(
        ({ failure, text: details }) => `      <failure message="${xml(failure.message)}">${xml(details)}</failure>`,
      ),
      "    </testcase>",
    ]),
    "  </testsuite>",
  ]);
  print(['<?xml version="1.0" encoding="UTF-8"?>', "<testsuites>", ...suites, "</testsuites>", ""].join("\n"));
};

const github: Printer = (files) => {
  for (const test of files.flatMap(({ tests }) => tests))
    for (const { failure, text: details } of detailsOf(test)) annotate("error", test.name, failure, details);
};

const json: Printer = (files) => printJson({ files });

export const TEST_PRINTERS = { text, json, junit, github };
