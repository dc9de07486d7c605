import type { SetupBody, ToolBody } from "../../model/bodies";
import { bodyScope, resolve } from "../../model/resolve";
import { isCollection, isList, type Value } from "../../model/values/value";
import { renderPostCreate } from "../../render/post-create";
import type { FilledHole, ReferenceHole } from "../../render/rendering";
import { cutMessage, referenceCutBy } from "../../rules/braced-env/nested-default";
import { referencesLackingJsonWords } from "../../rules/quoting/python-literal";
import { isInComment } from "../../rules/references";
import { bracedFormsOf } from "../../syntax/strings/braced-forms";
import { referencesOf } from "../../syntax/strings/template";
import type { Span } from "../../text/span";
import { engineShellOf, INTERPRETERS, renderToolBody, withData } from "../body-rendering";
import { scriptSyntax } from "../programs";
import type { BodyReport, WitnessReport } from "../report";
import { juneText } from "./june";
import type { Reporter } from "./reporter";
import { runReport } from "./run-report";
import { shellParts } from "./shell-report";
import { WitnessSearch } from "./witness";

export function toolBodyReport(reporter: Reporter, body: ToolBody, witness: boolean): BodyReport {
  const { values } = reporter;
  const { field, language } = body;
  const env = values.launch.environment;
  const rendering = renderToolBody(body, (reference) => values.lookup(bodyScope(body), reference), env);
  const { text, holes, data } = rendering;
  for (const hole of holes) if (hole.kind === "reference") noteHole(reporter, body, hole, data);
  for (const form of body.expandsEnvironment ? bracedFormsOf(body.text) : []) {
    const cut = referenceCutBy(body, form);
    if (cut) reporter.note("error", cutMessage(cut), body.text.site(form));
  }
  const report = {
    field,
    interpreter: body.namesTool ? "tool" : INTERPRETERS[language],
    at: reporter.place(body.property.key.site),
    rendered: text.text,
    data: data.size > 0 ? Object.fromEntries(data) : undefined,
    holes: holes.map((hole) => ({
      ...reporter.hole(hole),
      june: hole.kind === "reference" ? juneText(values, body, hole) : undefined,
    })),
    witnesses: witness ? witnessReports(reporter, body, holes) : undefined,
  };
  const { commands } = values.sources.given;
  const run = () => (field === "postcondition" ? undefined : runReport(reporter, body, rendering, { env, commands }));
  if (language === "javascript" || language === "python") {
    const syntax = scriptSyntax(text.text, language);
    const message = `${report.interpreter} cannot parse line ${syntax.line} of the script: ${syntax.error}`;
    if (syntax.status === "error") reporter.note("error", message, body.property.key.site);
    return { ...report, syntax, run: syntax.status === "error" ? undefined : run() };
  }
  const shell = engineShellOf(body);
  if (!shell || body.namesTool) return report;
  const parts = shellParts(reporter, field, text, shell, withData({ env, commands }, rendering));
  return { ...report, ...parts, run: parts.shells[shell].parses ? run() : undefined };
}

export function setupBodyReport(reporter: Reporter, { field, text: written, property }: SetupBody): BodyReport {
  const { launch, sources } = reporter.values;
  const { text, holes } = renderPostCreate(written, launch);
  return {
    field,
    interpreter: "sh",
    at: reporter.place(property.key.site),
    rendered: text.text,
    holes: holes.map((hole) => reporter.hole(hole)),
    ...shellParts(reporter, field, text, "dash", { env: launch.environment, commands: sources.given.commands }),
  };
}

function witnessReports(reporter: Reporter, body: ToolBody, holes: readonly FilledHole[]): WitnessReport[] {
  const search = new WitnessSearch(reporter.values, body);
  return holes.flatMap((hole) => {
    const { source, site } = hole;
    const found = search.witnessesOf(hole).map((witness) => ({ source, ...witness, at: reporter.place(site) }));
    if (search.isSpent)
      reporter.note("info", `The search for witnesses in the ${body.field} was cut short here.`, site);
    return found;
  });
}

/** What goes wrong with this value before the interpreter has parsed anything, or in spite of a clean parse. */
function noteHole(reporter: Reporter, body: ToolBody, hole: ReferenceHole, data: ReadonlyMap<string, string>): void {
  const { source, site, text, value, variable } = hole;
  const isHere = (written: Span) => body.text.site(written).start === site.start;
  if (isRefused(reporter, body, hole)) {
    reporter.note(
      "error",
      `${source} was left out of that tool's output, so the engine refuses to run the ${body.field}.`,
      site,
    );
  } else if (text === source || value === undefined) {
    const isIdle = referencesOf(body.text).some((written) => isHere(written) && isInComment(body, written));
    if (!isIdle) reporter.noteMissing(hole, text === source ? "stays as written" : "becomes null");
  } else if (holdsJsonWord(value) && referencesLackingJsonWords(body).some(({ reference }) => isHere(reference))) {
    reporter.note("warning", `${source} writes JSON's true, false or null, which Python does not define.`, site);
  }
  const carried = variable === undefined ? (body.field === "script" ? undefined : text) : data.get(variable);
  if (carried?.includes("\0")) reporter.note("error", `${source} holds a NUL, which no shell can be given.`, site);
}

/** The engine does not run a body that reads a declared field which a tool has left out. */
function isRefused({ values }: Reporter, body: ToolBody, { reference, value }: ReferenceHole): boolean {
  const target = reference.namespace === "outputs" ? resolve(values.unit, bodyScope(body), reference) : undefined;
  if (target?.kind !== "output" || target.node?.kind !== "tool" || !target.slot || target.rest.length > 0) return false;
  const isLeftOut = value === undefined || (value === null && target.slot.type !== "json");
  return isLeftOut && values.sources.given.outputs.has(target.node.name);
}

function holdsJsonWord(value: Value): boolean {
  if (!isCollection(value)) return value === null || typeof value === "boolean";
  return (isList(value) ? value : [...value.values()]).some(holdsJsonWord);
}
