import { type ToolBody, toolBodies } from "../../model/bodies";
import { bodyScope, slotNamedBy } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { plain } from "../../model/values/format";
import { toJsonData } from "../../model/values/json-data";
import type { Value } from "../../model/values/value";
import type { BodyRendering } from "../../render/body";
import type { FilledHole, Lookup } from "../../render/rendering";
import { readScript } from "../../shell/read-script";
import type { ShellCommand, ShellError } from "../../shell/types";
import { builtInVerdict } from "../../shell/verdict";
import { sameSite, type Site } from "../../text/site";
import { overlaps, sliceOf, type Span, touches } from "../../text/span";
import { count, excerpt } from "../../text/words";
import { engineShellOf, INTERPRETERS, renderToolBody, withData } from "../body-rendering";
import { programsIn, scriptSyntax, wordText } from "../programs";
import type { Witness } from "../report";
import { layered } from "../values/given";
import { CALM_WORD, INTRUDER, type Trial, trialsFor } from "./awkward-values";
import { NodeValues } from "./node-values";

/** What a body does with one value in a hole. Only the built-in parsers are asked, since there are many trials. */
interface Outcome {
  readonly rendering: BodyRendering;
  readonly hole: Span;
  /** What does not parse, in words. */
  readonly fault?: string;
  readonly commands: readonly ShellCommand[];
  readonly errors: readonly ShellError[];
}

type Trouble = Pick<Witness, "effect"> & { readonly what: string };

const CONTEXT = 50;
const WORST_FIRST: readonly Witness["effect"][] = ["command", "parse", "words", "error"];

/** The awkward values that break a body's parse, change a command's words or start another command, the worst first. */
export function witnessesOf(values: NodeValues, body: ToolBody, hole: FilledHole): Witness[] {
  const trials = trialsOf(values, body, hole);
  if (!trials) return [];
  const calm = outcomeOf(values, body, hole, trials.calm, "everywhere");
  const repeated = calm.rendering.holes.filter((other) => sameValue(other, hole)).length > 1;
  const witnesses = trials.awkward.flatMap((trial): Witness[] => {
    const outcome = outcomeOf(values, body, hole, trial.value, "everywhere");
    const trouble = troubleIn(calm, outcome, trial);
    if (!trouble) return [];
    // A real value changes every use. Changing this one alone tells whether it is the use at fault.
    if (repeated && !troubleIn(calm, outcomeOf(values, body, hole, trial.value, "here"), trial)) return [];
    const value = trial.value === undefined ? undefined : toJsonData(trial.value);
    const message = `${value === undefined ? "With no value" : `With ${JSON.stringify(value)}`}, ${trouble.what}.`;
    return [{ value, effect: trouble.effect, message, line: surroundings(outcome) }];
  });
  return witnesses.sort((a, b) => WORST_FIRST.indexOf(a.effect) - WORST_FIRST.indexOf(b.effect));
}

/** The worst witness of the reference that a site overlaps in a tool's body, with all other values made up. */
export function witnessFor(unit: Unit, site: Site): Witness | undefined {
  const body = toolBodies(unit).find(({ text }) => text.anchor === site.anchor && overlaps(text.origin, site));
  if (!body) return undefined;
  const values = new NodeValues(unit, body.node, { given: layered(), invent: true });
  const { holes } = renderToolBody(body, (reference) => values.lookup(bodyScope(body), reference), new Map());
  const hole = holes.find((candidate) => candidate.kind === "reference" && overlaps(candidate.site, site));
  return hole && witnessesOf(values, body, hole)[0];
}

/** The hole's text, with as much of its line as is easy to read. */
function surroundings({ rendering, hole }: Outcome): string {
  const { text } = rendering.text;
  const before = [...(text.slice(0, hole.start).split("\n").at(-1) ?? "").trimStart()];
  const lead = (before.length > CONTEXT ? "…" : "") + before.slice(-CONTEXT).join("");
  return lead + sliceOf(text, hole) + excerpt(text.slice(hole.end).split("\n", 1)[0] ?? "", CONTEXT);
}

function trialsOf({ unit }: NodeValues, body: ToolBody, hole: FilledHole) {
  if (hole.kind === "environment") {
    // A form that the engine leaves alone is most often the shell's own variable.
    return hole.from === "missing" ? undefined : trialsFor({ type: "string", integer: false, mayBeMissing: false });
  }
  const { namespace } = hole.reference;
  if (!["vars", "input", "outputs", "artifacts"].includes(namespace)) return undefined;
  const slot = slotNamedBy(unit, bodyScope(body), hole.reference);
  return trialsFor({ type: slot?.type, slot, integer: namespace === "vars", mayBeMissing: !slot?.declaration.default });
}

const nameOf = (hole: FilledHole) =>
  hole.kind === "environment" ? hole.name : [hole.reference.namespace, ...hole.reference.path].join(".");

const sameValue = (a: FilledHole, b: FilledHole) => nameOf(a) === nameOf(b);

function outcomeOf(
  values: NodeValues,
  body: ToolBody,
  hole: FilledHole,
  value: Value | undefined,
  where: "everywhere" | "here",
): Outcome {
  const lookup: Lookup = (reference) => {
    const resolved = values.lookup(bodyScope(body), reference);
    if (hole.kind !== "reference" || [reference.namespace, ...reference.path].join(".") !== nameOf(hole))
      return resolved;
    // Spans with the same text share one variable in a shell script.
    const isHere = hole.variable ? reference.source === hole.source : reference.start === hole.reference.start;
    return where === "everywhere" || isHere ? { ...resolved, value } : resolved;
  };
  const env = new Map(values.launch.environment);
  if (hole.kind === "environment" && hole.name) env.set(hole.name, plain(value ?? ""));
  const rendering = renderToolBody(body, lookup, env);
  const { offset = 0, text = "" } = rendering.holes.find(({ site }) => sameSite(site, hole.site)) ?? {};
  const base = { rendering, hole: { start: offset, end: offset + text.length }, commands: [], errors: [] };

  const source = rendering.text.text;
  if (body.language === "javascript" || body.language === "python") {
    const { error } = scriptSyntax(source, body.language);
    return { ...base, fault: error && `${INTERPRETERS[body.language]} cannot parse the script: ${error}` };
  }
  const shell = engineShellOf(body) ?? "bash";
  const verdict = builtInVerdict(source, shell);
  if (!verdict.parses) return { ...base, fault: `${shell} cannot parse the ${body.field}: ${verdict.error}` };
  const { commands, errors } = readScript(
    source,
    shell,
    withData({ env, commands: values.sources.given.commands }, rendering),
  );
  const broken = programsIn(commands, builtInVerdict).find(({ syntax }) => syntax.status === "error");
  const fault = broken && `the program of ${broken.interpreter} does not parse: ${broken.syntax.error}`;
  return { ...base, commands, errors, fault };
}

function troubleIn(calm: Outcome, outcome: Outcome, { longer }: Trial): Trouble | undefined {
  const intruders = ({ commands }: Outcome) => commands.filter(({ argv }) => argv[0] === INTRUDER).length;
  if (intruders(outcome) > intruders(calm))
    return { effect: "command", what: `the shell runs ${INTRUDER} as a command` };
  if (calm.fault) return undefined;
  if (outcome.fault) return { effect: "parse", what: outcome.fault };
  return (longer ? undefined : changedWords(calm, outcome)) ?? newError(calm, outcome);
}

/** Commands are matched by their place in the source, since another value may take another branch. */
function changedWords(calm: Outcome, outcome: Outcome): Trouble | undefined {
  const firstAtEachPlace = ({ commands, rendering }: Outcome) =>
    new Map(commands.toReversed().map((command) => [rendering.text.site(command.span).start, command]));
  const after = firstAtEachPlace(outcome);
  for (const [place, { argv, span }] of firstAtEachPlace(calm)) {
    const words = after.get(place)?.argv.length ?? argv.length;
    const holdsValue = overlaps(span, calm.hole) || argv.some((word) => wordText(word).includes(CALM_WORD));
    if (!holdsValue || words === argv.length || argv[0] === undefined) continue;
    const name = wordText(argv[0]).includes(CALM_WORD) ? "the command" : excerpt(wordText(argv[0]));
    return {
      effect: "words",
      what: `${name} gets ${count(Math.max(0, words - 1), "argument")}, not ${argv.length - 1}`,
    };
  }
  return undefined;
}

function newError(calm: Outcome, outcome: Outcome): Trouble | undefined {
  const errorAtHole = ({ errors, hole }: Outcome) => errors.find(({ span }) => touches(span, hole));
  const error = errorAtHole(calm) ? undefined : errorAtHole(outcome);
  return error && { effect: "error", what: `the shell reports "${error.message}"` };
}
