import { proposalFor } from "../../fixes/offers";
import { ruleOf } from "../../rules/catalogue";
import { visibleLine } from "../../text/escape";
import { print } from "../terminal";
import { pathAndPlace } from "./code-frame";
import { listedFirst, type Reporter, type ReportOptions } from "./report";

/** One line for each finding, with its remedy. It is for a program or a coding agent to read. */
export const conciseReporter = (options: ReportOptions): Reporter => ({
  add({ snapshot, diagnostics }) {
    for (const diagnostic of listedFirst(diagnostics, options)) {
      const { severity, code, message, location } = diagnostic;
      const [first] = proposalFor(snapshot, diagnostic).fixes;
      const remedy = first ? `${first.fix.title}.` : ruleOf(code)?.mend.replace(/(?<=\.) [A-Z].*/s, "");
      const line = `${pathAndPlace(snapshot, location)}: ${severity} ${code}: ${message}${remedy ? ` Remedy: ${remedy}` : ""}`;
      print(`${visibleLine(line)}\n`);
    }
  },
  finish() {},
});
