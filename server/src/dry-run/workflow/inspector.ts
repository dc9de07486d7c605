import { query } from "../../incremental/query";
import { toolBodiesOf, type ToolBody } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import { mappedKeysOf } from "../../model/inputs";
import type { Scope } from "../../model/passages";
import { type NodePrompt, type PromptField, promptsOf } from "../../model/prompts";
import { bodyScope, nodeNamedBy, typeNamedBy } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { json } from "../../model/values/format";
import type { Environment, FilledHole, Lookup, ReferenceHole, Rendering } from "../../render/rendering";
import { renderPrompt } from "../../render/text";
import type { Shell } from "../../shell/types";
import { builtInVerdict, type ShellChecker, type Verdict } from "../../shell/verdict";
import { propertyOf, textAt } from "../../syntax/properties";
import { getOrAdd } from "../../text/collections";
import { lazy } from "../../text/lazy";
import { listOf } from "../../text/words";
import { engineShellOf, renderToolBody } from "../body-rendering";
import { Launch } from "../values/launch";
import { RENDERINGS_OF_A_BODY, type Steps } from "./limits";
import { ABSENT, adviceOn, type Term } from "./terms";
import type { Observation, WalkedBot, Trace, Visit } from "./trace";

type Note = Omit<Observation, "node" | "step">;

const PROMPT_PLACES = new Map<PromptField, string>([
  ["system", "system prompt"],
  ["user", "user prompt"],
  ["instructions", "instructions"],
]);

const environmentOf = query(({ unit, sources }: WalkedBot): Environment => new Launch(unit, sources).environment);

/** What the renderings of one text of a node have shown so far. */
interface Seen {
  /** By which references had no value. */
  readonly gaps: Map<string, readonly Note[]>;
  /** Whether the shell parses it, by its values. */
  readonly parses: Map<string, boolean>;
  /** The gaps that it was parsed with. A new one is parsed even past the bound. */
  readonly checkedGaps: Set<string>;
  /** The first syntax error, which stands for the later ones. */
  rejection?: Note;
}

/** One text of a node, at one visit. */
interface VisitedText {
  readonly seen: Seen;
  readonly gaps: string;
  readonly terms: ReadonlyMap<string, Term>;
  readonly lookup: Lookup;
}

/** Renders what the nodes of each walk would send, and checks it. A rendering like an earlier one gets that one's notes. */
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

  private textAt({ unit, prefix }: WalkedBot, visit: Visit, scope: Scope): VisitedText {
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
      return { gaps: new Map(), parses: new Map(), checkedGaps: new Set() };
    });
    const lookup: Lookup = (reference) => {
      const value = terms.get(reference.source)?.value;
      return { value, from: value === undefined ? "missing" : "derived", type: typeNamedBy(unit, scope, reference) };
    };
    return { seen, gaps: gaps.join(), terms, lookup };
  }

  private prompt(program: WalkedBot, node: BotNode, visit: Visit, { field, pieces }: NodePrompt): readonly Note[] {
    const where = PROMPT_PLACES.get(field);
    if (!where) return [];
    const { seen, gaps, terms, lookup } = this.textAt(program, visit, { node, field, place: "prompt" });
    return getOrAdd(seen.gaps, gaps, () =>
      pieces
        .flatMap((piece) => referencesAmong(renderPrompt(piece, lookup).holes))
        .filter(({ value }) => value === undefined)
        .map((hole) => ({ ...missingNote(program.unit, node, visit, hole, terms.get(hole.source)), where })),
    );
  }

  private body(program: WalkedBot, visit: Visit, body: ToolBody): Note[] {
    const shell = engineShellOf(body);
    const text = this.textAt(program, visit, bodyScope(body));
    const rendering = lazy(() => renderToolBody(body, text.lookup, environmentOf(program)));
    const writesNull = ({ type }: ReferenceHole) => type === "json" && body.field !== "script";
    const notes = text.seen.gaps.size === 0 ? environmentNotes(rendering().holes) : [];
    notes.push(
      ...getOrAdd(text.seen.gaps, text.gaps, () =>
        referencesAmong(rendering().holes)
          .filter((hole) => hole.value === undefined || (hole.value === null && !writesNull(hole)))
          .map((hole) => missingNote(program.unit, body.node, visit, hole, text.terms.get(hole.source))),
      ),
    );
    if (!shell) {
      const detail = `The syntax of a ${body.language} script is not checked here. The node's own dry run checks it.`;
      notes.push({ kind: "unchecked", detail, at: body.property.key.site });
    } else if (!body.namesTool && !this.parses(text, body, shell, rendering) && text.seen.rejection) {
      notes.push(text.seen.rejection);
    }
    return notes.map((note) => ({ ...note, where: body.field }));
  }

  /** Past the bound, a body that has never parsed is taken not to. */
  private parses(
    { seen, gaps, terms }: VisitedText,
    body: ToolBody,
    shell: Shell,
    rendering: () => Rendering,
  ): boolean {
    const isSpent = seen.parses.size >= RENDERINGS_OF_A_BODY && seen.checkedGaps.has(gaps);
    if (isSpent && !seen.rejection) return true;
    const values = gaps + json([...terms.values()].map(({ value = null }) => value));
    if (isSpent) return seen.parses.get(values) ?? [...seen.parses.values()].includes(true);
    seen.checkedGaps.add(gaps);
    return getOrAdd(seen.parses, values, () => {
      const { text, holes } = rendering();
      const verdict = this.verdict(text.text, shell, seen);
      if (verdict.parses) return true;
      const defaults = formsAmong(holes, "default");
      const cause = defaults.length > 0 ? ` (${listOf(defaults)} took the default)` : "";
      const detail = `${shell} cannot parse the ${body.field}: ${verdict.error}${cause}`;
      seen.rejection ??= { kind: "shell_syntax", detail, at: text.site(verdict.span) };
      return false;
    });
  }

  /** A real shell is a process, so it judges a body's first rendering, and a later one only if ours has news. */
  private verdict(text: string, shell: Shell, { parses, rejection }: Seen): Verdict {
    const builtIn = parses.size === 0 ? undefined : builtInVerdict(text, shell);
    if (builtIn?.parses === !rejection) return builtIn;
    return getOrAdd(this.verdicts, `${shell} ${text}`, () => this.checker(text, shell));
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

function missingNote(unit: Unit, node: BotNode, visit: Visit, hole: ReferenceHole, { guess }: Term = ABSENT): Note {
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
