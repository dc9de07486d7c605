import { toolBodies, type ToolBody } from "../../model/bodies";
import { bodyScope, type Path, slotNamedBy } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { plain } from "../../model/values/format";
import { toJsonData } from "../../model/values/json-data";
import type { Value } from "../../model/values/value";
import type { FilledHole, Lookup } from "../../render/rendering";
import { getOrAdd } from "../../text/collections";
import type { Site } from "../../text/site";
import { overlaps, sliceOf, type Span } from "../../text/span";
import { excerpt } from "../../text/words";
import { renderToolBody } from "../body-rendering";
import type { Witness } from "../report";
import { layered } from "../values/given";
import { type Trials, trialsFor } from "./awkward-values";
import { NodeValues } from "./node-values";
import { type Outcome, outcomeOf, spanIn, troubleAt } from "./outcome";

const WORST_FIRST: readonly Witness["effect"][] = ["command", "parse", "words", "error"];
/** Each trial reads the whole body again. This many characters, or steps of the shell, take a second or two. */
const MOST_WORK = 3_000_000;
const WORK_OF_A_COMMAND = 20;
/** How much of its line is shown on each side of a hole. */
const CONTEXT = 50;

/** Tries the holes of one body with awkward values. Holes that read the same value share their trials. */
export class WitnessSearch {
  private readonly outcomes = new Map<string, Outcome>();
  private work = 0;

  constructor(
    private readonly values: NodeValues,
    private readonly body: ToolBody,
  ) {}

  /** Once this is true, no more is tried. */
  get isSpent(): boolean {
    return this.work > MOST_WORK;
  }

  /** The values that start another command, break a parse or change a command's words, the worst first. */
  witnessesOf(hole: FilledHole): Witness[] {
    const trials = this.trialsOf(hole);
    if (!trials || this.isSpent) return [];
    const everywhere = (value: Value | undefined, trial: number) =>
      getOrAdd(this.outcomes, `${trial} ${nameOf(hole)}`, () => this.attempt(hole, value, "everywhere"));
    const calm = everywhere(trials.calm, -1);
    const isRepeated = calm.rendering.holes.filter((other) => nameOf(other) === nameOf(hole)).length > 1;
    const witnesses = trials.awkward.flatMap((trial, index): Witness[] => {
      if (this.isSpent) return [];
      const outcome = everywhere(trial.value, index);
      const trouble = troubleAt(hole, calm, outcome, trial);
      if (!trouble) return [];
      // A real value changes every use. Changing this one alone tells whether it is the use at fault.
      const isCause =
        trouble.certain || !isRepeated || troubleAt(hole, calm, this.attempt(hole, trial.value, "here"), trial);
      const value = trial.value === undefined ? undefined : toJsonData(trial.value);
      const message = `With ${value === undefined ? "no value" : JSON.stringify(value)}, ${trouble.what}.`;
      const line = surroundings(outcome.rendering.text.text, spanIn(outcome, hole));
      return isCause ? [{ value, effect: trouble.effect, message, line }] : [];
    });
    return witnesses.sort((a, b) => WORST_FIRST.indexOf(a.effect) - WORST_FIRST.indexOf(b.effect));
  }

  private trialsOf(hole: FilledHole): Trials | undefined {
    if (hole.kind === "environment") {
      // A form that the engine leaves alone is most often the shell's own variable.
      return hole.from === "missing" ? undefined : trialsFor({ type: "string", integer: false, mayBeMissing: false });
    }
    const { namespace } = hole.reference;
    if (!["vars", "input", "outputs", "artifacts"].includes(namespace)) return undefined;
    const slot = slotNamedBy(this.values.unit, bodyScope(this.body), hole.reference);
    return trialsFor({
      type: slot?.type,
      slot,
      integer: namespace === "vars",
      mayBeMissing: !slot?.declaration.default,
    });
  }

  private attempt(hole: FilledHole, value: Value | undefined, where: "everywhere" | "here"): Outcome {
    const { values, body } = this;
    const lookup: Lookup = (reference) => {
      const resolved = values.lookup(bodyScope(body), reference);
      if (hole.kind !== "reference" || dotted(reference) !== nameOf(hole)) return resolved;
      // Spans with the same text share one variable in a shell script.
      const isHere = hole.variable ? reference.source === hole.source : reference.start === hole.reference.start;
      return where === "everywhere" || isHere ? { ...resolved, value } : resolved;
    };
    const env = new Map(values.launch.environment);
    if (hole.kind === "environment" && hole.name) env.set(hole.name, plain(value ?? ""));
    const outcome = outcomeOf(body, renderToolBody(body, lookup, env), {
      env,
      commands: values.sources.given.commands,
    });
    this.work += outcome.rendering.text.text.length + outcome.commands.length * WORK_OF_A_COMMAND;
    return outcome;
  }
}

/** The worst witness of the reference that a site overlaps in a tool's body, with all other values made up. */
export function witnessFor(unit: Unit, site: Site): Witness | undefined {
  const body = toolBodies(unit).find(({ text }) => text.anchor === site.anchor && overlaps(text.origin, site));
  if (!body) return undefined;
  const values = new NodeValues(unit, body.node, { given: layered(), invent: true });
  const { holes } = renderToolBody(body, (reference) => values.lookup(bodyScope(body), reference), new Map());
  const hole = holes.find((candidate) => candidate.kind === "reference" && overlaps(candidate.site, site));
  return hole && new WitnessSearch(values, body).witnessesOf(hole)[0];
}

const dotted = ({ namespace, path }: Path) => [namespace, ...path].join(".");

const nameOf = (hole: FilledHole) => (hole.kind === "environment" ? hole.name : dotted(hole.reference));

/** A hole's text, with as much of its line as is easy to read. */
function surroundings(text: string, hole: Span): string {
  const lineStart = text.slice(0, hole.start).lastIndexOf("\n") + 1;
  const before = [...text.slice(lineStart, hole.start).trimStart()];
  const lead = (before.length > CONTEXT ? "…" : "") + before.slice(-CONTEXT).join("");
  return lead + sliceOf(text, hole) + excerpt(text.slice(hole.end).split("\n", 1)[0] ?? "", CONTEXT);
}
