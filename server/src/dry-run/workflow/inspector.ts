import { type ToolBody, toolBodiesOf } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import { mappedKeysOf } from "../../model/inputs";
import type { Scope } from "../../model/passages";
import { type NodePrompt, type PromptField, promptsOf } from "../../model/prompts";
import { bodyScope, nodeNamedBy, typeNamedBy } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { json } from "../../model/values/format";
import type { Environment, FilledHole, Lookup, ReferenceHole } from "../../render/rendering";
import { renderPrompt } from "../../render/text";
import type { Shell } from "../../shell/types";
import { builtInVerdict, type ShellChecker, type Verdict } from "../../shell/verdict";
import { propertyOf, textAt } from "../../syntax/properties";
import { getOrAdd, memo } from "../../text/memo";
import { listOf } from "../../text/words";
import { engineShellOf, renderToolBody } from "../body-rendering";
import { Launch } from "../values/launch";
import { RENDERINGS_OF_A_BODY, type Steps } from "./limits";
import { ABSENT, adviceOn, type Term } from "./terms";
import type { Observation, Program, Trace, Visit } from "./trace";

type Note = Omit<Observation, "node" | "step">;

const PROMPT_PLACES = new Map<PromptField, string>([
  ["system", "system prompt"],
  ["user", "user prompt"],
  ["instructions", "instructions"],
]);

const environmentOf = memo(({ unit, sources }: Program): Environment => new Launch(unit, sources).environment);

/** What one text of a node has been rendered with so far. */
interface Seen {
  /** Which references had no value. */
  readonly gaps: Set<string>;
  readonly values: Set<string>;
  isRejected: boolean;
}

/** Renders what the nodes of each walk would send, and checks it. A rendering that says nothing new is skipped. */
export class Inspector {
  private readonly seen = new Map<string, Seen>();
  private readonly verdicts = new Map<string, Verdict>();

  constructor(private readonly checker: ShellChecker) {}

  *inspect({ program, visits }: Trace): Steps<Observation[]> {
    const found: Observation[] = [];
    for (const [index, visit] of visits.entries()) {
      const node = program.unit.nodes.get(visit.node);
      if (!node) continue;
      yield;
      const notes = [
        ...promptsOf(program.unit, node).flatMap((prompt) => this.prompt(program, node, visit, prompt)),
        ...toolBodiesOf(node).flatMap((body) => this.body(program, visit, body)),
        ...actionNotes(node),
      ];
      found.push(...notes.map((note) => ({ ...note, node: node.name, step: index + 1 })));
    }
    return found;
  }

  /** Undefined if the text has been rendered with values like these. */
  private textAt({ unit, prefix }: Program, visit: Visit, scope: Scope, checksValues: boolean) {
    const terms = new Map<string, Term>();
    const gaps: string[] = [];
    for (const [{ passage, reference, namespace, path }, term] of visit.reads) {
      if (passage.field !== scope.field || !reference) continue;
      terms.set(reference.source, term);
      if ((term.value ?? null) !== null) continue;
      const isMapped = namespace === "input" && visit.input.members?.has(path[0] ?? "");
      gaps.push(`${reference.source} ${term.value} ${term.guess?.kind} ${isMapped}`);
    }
    const seen = getOrAdd(this.seen, `${prefix}${visit.node} ${scope.field}`, (): Seen => {
      return { gaps: new Set(), values: new Set(), isRejected: false };
    });
    const known = seen.gaps.size + seen.values.size;
    seen.gaps.add(gaps.join());
    if (checksValues && !seen.isRejected && seen.values.size < RENDERINGS_OF_A_BODY) {
      seen.values.add(json([...terms.values()].map(({ value = null }) => value)));
    }
    if (known === seen.gaps.size + seen.values.size) return undefined;

    const termOf = (source: string) => terms.get(source) ?? ABSENT;
    const lookup: Lookup = (reference) => {
      const { value } = termOf(reference.source);
      return { value, from: value === undefined ? "missing" : "derived", type: typeNamedBy(unit, scope, reference) };
    };
    return { seen, isFirst: known === 0, lookup, termOf };
  }

  private prompt(program: Program, node: BotNode, visit: Visit, { field, pieces }: NodePrompt): Note[] {
    const where = PROMPT_PLACES.get(field);
    const text = where && this.textAt(program, visit, { node, field, place: "prompt" }, false);
    if (!text) return [];
    return pieces
      .flatMap((piece) => referencesAmong(renderPrompt(piece, text.lookup).holes))
      .filter(({ value }) => value === undefined)
      .map((hole) => ({ ...missingNote(program.unit, node, visit, hole, text.termOf(hole.source)), where }));
  }

  private body(program: Program, visit: Visit, body: ToolBody): Note[] {
    const shell = engineShellOf(body);
    const text = this.textAt(program, visit, bodyScope(body), shell !== undefined);
    if (!text) return [];
    const rendering = renderToolBody(body, text.lookup, environmentOf(program));
    const writesNull = ({ type }: ReferenceHole) => type === "json" && body.field !== "script";
    const notes: Omit<Note, "where">[] = referencesAmong(rendering.holes)
      .filter((hole) => hole.value === undefined || (hole.value === null && !writesNull(hole)))
      .map((hole) => missingNote(program.unit, body.node, visit, hole, text.termOf(hole.source)));
    if (text.isFirst) notes.push(...environmentNotes(rendering.holes));

    if (!shell) {
      const detail = `The syntax of a ${body.language} script is not checked here. The node's own dry run checks it.`;
      notes.push({ kind: "unchecked", detail, at: body.property.key.site });
    } else if (!text.seen.isRejected && !body.namesTool) {
      const verdict = this.verdict(rendering.text.text, shell, text.isFirst);
      text.seen.isRejected = !verdict.parses;
      if (!verdict.parses) {
        const defaults = formsAmong(rendering.holes, "default");
        const cause = defaults.length > 0 ? ` (${listOf(defaults)} took the default)` : "";
        const detail = `${shell} cannot parse the ${body.field}: ${verdict.error}${cause}`;
        notes.push({ kind: "shell_syntax", detail, at: rendering.text.site(verdict.span) });
      }
    }
    return notes.map((note) => ({ ...note, where: body.field }));
  }

  /** A real shell is a process, so it judges a body's first rendering, and a later one only if ours rejects it. */
  private verdict(text: string, shell: Shell, isFirst: boolean): Verdict {
    const builtIn = isFirst ? undefined : builtInVerdict(text, shell);
    return builtIn?.parses ? builtIn : getOrAdd(this.verdicts, `${shell} ${text}`, () => this.checker(text, shell));
  }
}

const referencesAmong = (holes: readonly FilledHole[]) => holes.filter((hole) => hole.kind === "reference");

const formsAmong = (holes: readonly FilledHole[], from: FilledHole["from"]) => [
  ...new Set(holes.flatMap((hole) => (hole.kind === "environment" && hole.from === from ? hole.source : []))),
];

function environmentNotes(holes: readonly FilledHole[]): Note[] {
  const first = holes.find(({ kind }) => kind === "environment");
  const fates = [
    ["given", "took the value given"],
    ["default", "took the default"],
    ["missing", "stayed as written"],
  ] as const;
  const clauses = fates.flatMap(([from, fate]) => {
    const forms = formsAmong(holes, from);
    return forms.length > 0 ? `${listOf(forms)} ${fate}` : [];
  });
  const detail = `The engine's environment is read before the text is run. Here ${clauses.join("; ")}.`;
  return first ? [{ kind: "env_read", detail, at: first.site }] : [];
}

function actionNotes(node: BotNode): Note[] {
  const action = propertyOf(node, "action");
  const detail = `The action ${textAt(node, "action")} is not called in a dry run.`;
  return action ? [{ kind: "unchecked", where: "action", detail, at: action.key.site }] : [];
}

function missingNote(unit: Unit, node: BotNode, visit: Visit, hole: ReferenceHole, { guess }: Term): Note {
  const { source, site: at, reference } = hole;
  const [key = ""] = reference.path;
  const lacks = `${source} has no value`;
  if (guess?.kind === "json") return { kind: "inconclusive", detail: `${lacks}. ${adviceOn(guess)}`, at };
  const isAbsentInput = reference.namespace === "input" && visit.input.members?.get(key)?.value === undefined;
  if (isAbsentInput && mappedKeysOf(unit, node.name).has(key)) {
    return { kind: "unmapped_on_path", detail: `${lacks} on this path: only another edge maps ${key}.`, at };
  }
  const reason = isAbsentInput ? `no edge into ${node.name} maps ${key}` : whyMissing(unit, node, hole);
  const launchMay = isAbsentInput && node.name === unit.entry ? `A launch can give the entry node ${key}.` : undefined;
  return { kind: "unresolved_ref", detail: `${lacks}: ${reason}.`, at, doubt: guess ? adviceOn(guess) : launchMay };
}

function whyMissing(unit: Unit, node: BotNode, { reference: { namespace, path, raw }, value }: ReferenceHole): string {
  if (namespace === "each") return "each works only in a with, so map the item to the node's input";
  if (value === null) return namespace === "input" ? `what is mapped to ${path[0]} is missing or null` : "it is null";
  if (raw && node.kind !== "tool") return "a prompt does not take the ! of a raw reference";
  if (namespace === "outputs") {
    const producer = nodeNamedBy(unit, { node }, path).node?.name ?? path[0];
    return `${producer} has not run yet on this path, or gave no such field`;
  }
  if (namespace === "artifacts") return `${path[0]} is not published yet on this path, or has no such field`;
  if (namespace === "vars" && path.length === 1) return "it has no default, and no shape fits it, so give it a value";
  return `${namespace}.${path[0]} holds nothing there`;
}
