import { masked } from "../../embedded/code";
import { shellOf } from "../../embedded/shell/shell";
import { descendantsOf, isText, piecesOf } from "../../embedded/shell/tree";
import type { ToolBody } from "../../model/bodies";
import { bodyScope } from "../../model/resolve";
import { textOrJson } from "../../model/values/format";
import { differencesIn } from "../../shell/differences";
import { referencesOf } from "../../syntax/strings/template";
import { sliceOf } from "../../text/span";
import { excerpt } from "../../text/words";
import type { Doubt } from "./doubt";
import { alwaysFails } from "./failing-bodies";
import type { Trials } from "./trials";

/** Differences at which dash prints an error, so that no script relies on its reading. */
const REJECTED_BY_DASH = new Set(
  `double-bracket test-equals test-operator arithmetic-command append element-assignment source bash-builtin read-option
  printf-extension trap-condition pipefail set-option replace-expansion slice-expansion case-expansion indirect-expansion
  transform-expansion array-expansion arithmetic-extension declare-option array here-string process-substitution
  pipe-both function-keyword function-name arithmetic-for case-fallthrough select`.split(/\s+/),
);

const otherShell = (detail: string): Doubt => ({ reason: "other-shell", detail });

/** dash's `echo` reads backslashes, and bash's prints them. */
function mayEchoBackslash(trials: Trials, body: ToolBody): boolean {
  const { commands, nodes, text } = shellOf(body.text);
  const echoed = commands.filter(({ name }) => name === "echo").flatMap(({ words }) => words.flatMap(piecesOf));
  if (echoed.every(isText)) return false;
  const formats = new Set(
    commands.flatMap(({ name, words: [, format] }) => (name === "printf" && format ? descendantsOf(format) : [])),
  );
  const values = referencesOf(text).flatMap((reference) => trials.of(bodyScope(body), reference));
  return (
    nodes.some(
      (node) => node.kind === "substitution" || (node.kind === "command" && /^(?:read|\.)$/.test(node.name ?? "")),
    ) ||
    nodes.some((node) => isText(node) && !formats.has(node) && node.value.includes("\\")) ||
    values.some(({ value }) => textOrJson(value ?? "").includes("\\"))
  );
}

/** Whether a script that dash runs today would do anything else under bash, beyond what dash rejects. */
export function doubtAboutBash(trials: Trials, body: ToolBody): Doubt | undefined {
  if (alwaysFails(body)) return undefined;
  const { text } = body.text;
  const references = referencesOf(body.text);
  const raw = references.find((reference) => reference.raw);
  if (raw) return otherShell(`${raw.source} may bring in code that is written for sh.`);
  const difference = differencesIn(masked(text, references, "_")).find(({ id }) => !REJECTED_BY_DASH.has(id));
  if (difference)
    return otherShell(`dash runs ${excerpt(sliceOf(text, difference.span), 40)} too, and bash reads it differently.`);
  const { commands } = shellOf(body.text);
  const runsOther = commands.find(({ name = "" }) => /^(?:eval|\.|alias|trap)$/.test(name));
  if (runsOther) return otherShell(`${runsOther.name} runs code that may be written for sh.`);
  if (!mayEchoBackslash(trials, body)) return undefined;
  return otherShell("An echo here may be given a backslash, which bash prints and dash reads as an escape.");
}
