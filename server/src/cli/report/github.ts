import type { Severity } from "../../rules/finding";
import { visible } from "../../text/escape";
import { shownPath } from "../inputs";
import { print } from "../terminal";
import { rangeOf, type Reporter } from "./report";

const COMMANDS: Record<Severity, string> = { error: "error", warning: "warning", info: "notice", hint: "notice" };

/** The runner undoes exactly these escapes, and would take an unescaped line end as the start of a new command. */
const escapeData = (text: string) => visible(text).replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** GitHub Actions' workflow commands, which become annotations on the changed lines. */
export const githubReporter = (): Reporter => ({
  add({ snapshot, path, diagnostics }) {
    for (const { severity, code, message, note, location } of diagnostics) {
      const { start, end } = rangeOf(snapshot, location);
      // GitHub takes columns only within one line.
      const columns = start.line === end.line ? { col: start.column, endColumn: end.column } : {};
      const properties = { file: shownPath(path), line: start.line, endLine: end.line, ...columns, title: code };
      const list = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
      print(`::${COMMANDS[severity]} ${list.join(",")}::${escapeData(note ? `${message}\n${note}` : message)}\n`);
    }
  },
  finish() {},
});
