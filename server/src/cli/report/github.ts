import type { Place } from "../../dry-run/report";
import type { Severity } from "../../rules/finding";
import { visible } from "../../text/escape";
import { shownPath } from "../inputs";
import { print } from "../terminal";
import { rangeOf, type Reporter } from "./report";

const COMMANDS: Record<Severity, string> = { error: "error", warning: "warning", info: "notice", hint: "notice" };

/** The runner undoes exactly these escapes, and would take an unescaped line end as the start of a new command. */
const escapeData = (text: string) => visible(text).replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** One of GitHub Actions' workflow commands, which becomes an annotation on the changed lines. */
export function annotate(
  severity: Severity,
  title: string,
  { path: file, range: { start, end } }: Place,
  message: string,
): void {
  // GitHub takes columns only within one line.
  const columns = start.line === end.line ? { col: start.column, endColumn: end.column } : {};
  const properties = { file, line: start.line, endLine: end.line, ...columns, title };
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  print(`::${COMMANDS[severity]} ${list.join(",")}::${escapeData(message)}\n`);
}

export const githubReporter = (): Reporter => ({
  add({ snapshot, path, diagnostics }) {
    for (const { severity, code, message, note, location } of diagnostics)
      annotate(
        severity,
        code,
        { path: shownPath(path), range: rangeOf(snapshot, location) },
        note ? `${message}\n${note}` : message,
      );
  },
  finish() {},
});
