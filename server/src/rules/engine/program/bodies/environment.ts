import { declaresLocals } from "../../../../embedded/shell/builtins";
import { shellFormsOf } from "../../../../embedded/shell/context";
import { type Shell, shellOf } from "../../../../embedded/shell/shell";
import { type Write, writesOf } from "../../../../embedded/shell/variables";
import { isShell, type ToolBody } from "../../../../model/bodies";
import { type BracedForm, bracedFormsOf } from "../../../../syntax/strings/braced-forms";
import { getOrAdd } from "../../../../text/collections";
import type { Remedy } from "../../../../text/remedy";
import { excerpt } from "../../../../text/words";
import { put, turnOffExpansion } from "../../../edits/body";
import { defineEngineCheck, type EngineReport } from "../../check";
import { warning } from "../../codes";
import { rewrite } from "../expressions/rewrite";
import { nodeSettingFindings, settingFindings } from "./environment-settings";

/** Where a write is over, if the engine counts it as an assignment. */
function assignmentEnd({ text }: Shell, { node, from, scope }: Write): number | undefined {
  const statement = node.parent;
  if (scope || !statement) return undefined;
  if (statement.kind === "for")
    return statement.words.length > 0 && text.text.startsWith("for", statement.start) ? from : undefined;
  return statement.kind === "command" && declaresLocals(statement.name) ? undefined : statement.end;
}

/** For each name, the read that the engine answers although the body has set the name: its first `:-` one, or its first. */
function shadowedReads(body: ToolBody): Map<string, BracedForm> {
  const shadowed = new Map<string, BracedForm>();
  const assignedFrom = new Map<string, number>();
  for (const { form, expands, heredoc } of shellFormsOf(body.text)) {
    const shell = shellOf(body.text);
    const from = getOrAdd(assignedFrom, form.name, () =>
      (writesOf(shell).get(form.name) ?? []).reduce(
        (first, write) => Math.min(first, assignmentEnd(shell, write) ?? first),
        Infinity,
      ),
    );
    if (!expands || heredoc || form.start < from) continue;
    const earlier = shadowed.get(form.name);
    if (!earlier || (earlier.fallback === undefined && form.fallback !== undefined)) shadowed.set(form.name, form);
  }
  return shadowed;
}

function leaveToShell(body: ToolBody, form: BracedForm): Remedy[] {
  const isExpanded = shellFormsOf(body.text).some((read) => read.form === form && read.expands);
  const canDropBraces = isExpanded && form.fallback === undefined && !/\w/.test(body.text.text.charAt(form.end));
  const bare = canDropBraces ? [put(form, `$${form.name}`)] : [];
  return [
    ...rewrite(body, `Change to $${form.name}`, "The shell reads it, and the engine does not.", bare),
    turnOffExpansion(body),
  ];
}

function checkBody(body: ToolBody, report: EngineReport<"C188" | "C315">) {
  if (!isShell(body) || !body.expandsEnvironment) return;
  const shadowed = shadowedReads(body);
  const marked = new Map(shadowed);
  for (const form of bracedFormsOf(body.text)) getOrAdd(marked, form.name, () => form);
  for (const [name, form] of marked) {
    const source = excerpt(form.source);
    const place = { at: body.text.site(form), remedies: () => leaveToShell(body, form) };
    const message = `The engine fills in ${source} from its own environment, before the shell runs.`;
    report("C315", { ...place, severity: "hint", message });
    if (!shadowed.has(name)) continue;
    const loss = form.fallback === undefined ? `wherever the engine's environment has ${name}` : "on every run";
    report("C188", {
      ...place,
      message: `The engine replaces ${source} first, so the value that the body gives ${name} is lost ${loss}.`,
    });
  }
}

export const environment = defineEngineCheck({
  codes: {
    C188: {
      ...warning("A shell body sets a variable and then reads it as `${NAME}`, which the engine replaces first."),
      overlaps: ["C315"],
    },
    C315: warning(
      "A setting, a var's default or a shell body reads the engine's environment. On its own it is shown as a hint.",
    ),
  },
  checkBody,
  checkNode(node, report) {
    for (const finding of nodeSettingFindings(node)) report("C315", finding);
  },
  check(unit, report) {
    for (const finding of settingFindings(unit)) report("C315", finding);
  },
});
