import { ownName } from "../../flow/roles";
import { shellOfBody, toolFactsOf } from "../../flow/tools/tool";
import { type BotEdge, type BotNode, isBare } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { wordsOf } from "../../embedded/summary/machine/commands";
import { propertyOf } from "../../syntax/properties";
import { referencesOf } from "../../syntax/strings/template";
import type { Edit } from "../../text/edits";
import { needingAuthor, type Suggestion, suggestion } from "../../text/remedy";
import { indentationAt, sourceOf } from "../../text/site";
import { excerpt, freeName } from "../../text/words";
import { addDeclaration } from "../edits/declarations";
import { insertLinesAfter } from "../edits/lines";
import { partsOf, rewriteEdge } from "../edits/routing";

// Suggestions that put a gate into the graph.

/** It fails, so that nothing ships on a check that was never written. */
export const placeholder = (wanted: string): string => `echo 'Replace this with ${wanted}' >&2; exit 1`;

/** A check that the bot already runs, in a form that can stand in another tool. */
function checkInUse(unit: Unit): string | undefined {
  for (const node of unit.nodes.values()) {
    const { body, checks, commit, liveCheck } = toolFactsOf(node);
    if (!body || checks.length === 0) continue;
    const whole = body.text.text.trim();
    const standsAlone = !/[\n`]/.test(whole) && referencesOf(body.text).every(({ namespace }) => namespace === "vars");
    const onlyChecks = liveCheck === checks[0]?.name && !commit && !propertyOf(node, "output");
    if (standsAlone && onlyChecks && shellOfBody(body)) return whole;
    const plain = checks
      .map(({ command }) => wordsOf(command.argv))
      .find((words) => words.every((word) => /^[\w./:=@,+-]+$/.test(word)));
    if (plain) return `${plain.join(" ")} >&2`;
  }
  return undefined;
}

/** The new tool takes the edge's condition and loop. The mapping stays with the target, which still needs it. */
function detour(unit: Unit, { syntax, instance }: BotEdge, name: string, command: string): Edit[] {
  const { to, mapping, ...clauses } = partsOf(syntax);
  const moved = mapping?.replace(/(\{\{[\s!]*)input\./g, `$1outputs.${sourceOf(syntax.from.site)}.`);
  const tool = `tool ${name}:\n  command: \`${command}\``;
  return [
    instance
      ? insertLinesAfter(instance.group.name.site, tool, indentationAt(syntax.site))
      : addDeclaration(unit, syntax.site, tool),
    rewriteEdge(syntax, { ...clauses, to: name }, [{ from: name, to, mapping: moved }]),
  ];
}

/** Puts a tool with this command on each edge. None is offered for the edges into a join, where tools would collide. */
export function insertTool(
  unit: Unit,
  edges: readonly BotEdge[],
  { stem, command, title, changes }: { stem: string; command: string; title: string; changes: string },
): Suggestion[] {
  if (edges.some(({ to }) => propertyOf(unit.nodes.get(to), "await"))) return [];
  const taken = new Set([...unit.nodes.values()].map(ownName));
  const edits = edges.flatMap((edge) => {
    const name = freeName(stem, (candidate) => taken.has(candidate));
    taken.add(name);
    return detour(unit, edge, name, command);
  });
  // Which check belongs here is a guess, even where the bot already runs one.
  return [needingAuthor(suggestion(title, changes, edits))];
}

/** Puts a check in front of the edges' target. */
export function insertCheck(unit: Unit, edges: readonly BotEdge[]): Suggestion[] {
  const target = edges[0]?.syntax.to.text;
  const known = checkInUse(unit);
  return insertTool(unit, edges, {
    stem: "check_work",
    command: known ?? placeholder("the command that tests the work"),
    title: known ? `Run ${excerpt(known, 40)} before ${target}` : `Add a check before ${target}`,
    changes: known
      ? `The run fails before ${target} if the check does.`
      : `The run fails before ${target} until you write the new tool's command.`,
  });
}

/** Makes a node's one plain edge depend on a field, and sends the other answer to `fail`. */
export function routeOnField(unit: Unit, node: BotNode, field: string, others: readonly Edit[] = []): Suggestion[] {
  const [edge, ...more] = unit.outgoing(node.name);
  if (!edge || more.length > 0 || !isBare(edge) || edge.instance !== node.instance) return [];
  const yes = { ...partsOf(edge.syntax), condition: `when ${field}` };
  return [
    suggestion(
      `Go on only when ${field}, and fail when not ${field}`,
      `The run fails when ${ownName(node)} answers ${field}: false.`,
      [...others, rewriteEdge(edge.syntax, yes, [{ to: "fail", condition: `when not ${field}` }])],
    ),
  ];
}

/** Tries an edge to `fail` before all the node's others. */
export function failUnless(unit: Unit, node: BotNode, field: string): Suggestion[] {
  const [first] = unit.outgoing(node.name);
  if (!first || first.instance !== node.instance) return [];
  const edit = rewriteEdge(first.syntax, { to: "fail", condition: `when not ${field}` }, [partsOf(first.syntax)]);
  return [suggestion(`Fail when not ${field}`, `The run fails when ${ownName(node)} answers ${field}: false.`, [edit])];
}
