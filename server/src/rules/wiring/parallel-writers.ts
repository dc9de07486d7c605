import {
  branchBodyOf,
  type Conflict,
  conflictOf,
  type KnownAtLaunch,
  leadingWritersOf,
} from "../../flow/parallel-writers";
import { ownName } from "../../flow/roles";
import { branchesOf, branchesRunning, joinOf } from "../../model/branches";
import { knowsAllEdges } from "../../model/gaps";
import type { BotNode } from "../../model/graph";
import { isAgentOrJudge } from "../../model/nodes";
import { routerModeOf } from "../../model/routers";
import { varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { convertText } from "../../model/values/convert";
import { byDefault } from "../../render/vars";
import { textOf } from "../../syntax/properties";
import { type Remedy, suggestion } from "../../text/remedy";
import { listOf } from "../../text/words";
import { setProperty } from "../edits/properties";
import { defineRule } from "../rule";

const reviewer = (name: string, lines: string) =>
  `agent ${name}:\n  model: "claude-sonnet-4-6"\n  backend: "claude_code"\n  tools: [read_file, grep]\n${lines}`;

const example = (lines: string) => `router split:
  mode: fan_out_all

${reviewer("security", lines)}
${reviewer("style", lines)}
workflow review:
  entry: split
  split -> security
  split -> style
  security -> done
  style -> done
`;

export const parallelWriters = defineRule({
  id: "wiring/parallel-writers",
  severity: "error",
  certainty: "decided",
  summary: "A router starts several branches that the engine takes for writers.",
  why:
    "Branches share one workspace, so the run ends at the router with `WORKSPACE_SAFETY`. Every tool and subbot " +
    "counts, and so does an agent or judge that may hold a tool that writes. A `tools:` list rules that out only on " +
    "`claw` and `codex`, and `auto_memory`, `ultracode` or a fallback can bring one back. Vars are taken at their " +
    "defaults. Where a model picks the routes, this is a warning.",
  mend:
    "Mark each agent or judge that only reads `readonly: true`, as the suggestion does. A subbot takes " +
    "`isolated: true`, and a tool under `fan_out_each` takes `parallel_safe: true`. Run real writers one after " +
    "another; for a `fan_out_each`, `max_parallel_branches: 1` does that.",
  examples: () => ({ flagged: [example("")], quiet: [example("  readonly: true\n")] }),
  check(unit, report) {
    for (const router of new Set(knowsAllEdges(unit) ? branchesOf(unit)?.map(({ router }) => router) : [])) {
      const conflict = conflictAt(unit, router);
      if (!conflict) continue;
      const writers = leadingWritersOf(conflict);
      const names = listOf(writers.map(({ node }) => ownName(node)));
      const mode = routerModeOf(router);
      const occasion =
        mode === "fan_out_each"
          ? `With more than one item, copies of ${names} would run`
          : mode === "llm"
            ? `If the model picks several of their routes, ${names} would run`
            : `${writers.length === 1 ? "Copies of " : ""}${names} would run`;
      report({
        at: router.declaration.name.site,
        severity: mode === "llm" ? "warning" : undefined,
        message: `${occasion} in parallel and may write to the workspace, so the engine ends the run here with WORKSPACE_SAFETY.`,
        note: `${writers.map(({ node, cause }) => `${ownName(node)} ${cause}`).join("; ")}.`,
        related: writers.map(({ node }) => ({ at: node.declaration.name.site, label: "this counts as a writer" })),
        about: router,
        remedies: () => markReadonly(conflict, mode === "fan_out_each" ? 0 : 1),
      });
    }
  },
});

/** Inside a branch a router starts none of its own. A half-typed line may be the one that exempts its node. */
function conflictAt(unit: Unit, router: BotNode): Conflict | undefined {
  if (branchesRunning(unit, router.name).some((branch) => branch.router.name !== router.name)) return undefined;
  const launched = unit.outgoing(router.name).slice(0, routerModeOf(router) === "fan_out_each" ? 1 : undefined);
  const join = joinOf(unit, router, launched);
  const isWhole = (name: string) => unit.nodes.get(name)?.declaration.broken === false;
  const bodies = launched.map((edge) => branchBodyOf(unit, edge, join).filter(isWhole));
  const conflict = conflictOf(unit, router, bodies, defaultsOf(unit));
  return conflict?.isUndecided ? undefined : conflict;
}

const defaultsOf = (unit: Unit): KnownAtLaunch => ({
  expand: byDefault,
  variable(name) {
    const written = textOf(unit.vars.get(name)?.default);
    const text = written === undefined ? undefined : byDefault(written);
    return text === undefined ? undefined : convertText(text, varOf(unit, name)?.type ?? "string");
  },
});

/** Offered only if no more than `admitted` branches would still write. */
function markReadonly({ branches }: Conflict, admitted: number): Remedy[] {
  const curable = branches.filter((writers) => writers.every(({ node }) => isAgentOrJudge(node)));
  if (branches.length - curable.length > admitted) return [];
  const declarations = [...new Set(curable.flat().map(({ node }) => node.declaration))];
  const names = listOf(declarations.map(({ name }) => name.text));
  return [
    suggestion(
      `Set readonly: true on ${names}`,
      "The engine takes your word that they only read, and codex and pi hold them to it.",
      declarations.map((declaration) => setProperty(declaration, "readonly", "true")),
    ),
  ];
}
