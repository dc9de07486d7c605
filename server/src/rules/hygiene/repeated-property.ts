import type { Declaration, Edge, Property } from "../../syntax/ast";
import { headlessLinesOf } from "../../syntax/declarations/headless-lines";
import { kindSpec, lineSpec } from "../../syntax/language";
import { linesOf } from "../../syntax/properties";
import { suggestion } from "../../text/remedy";
import { removeLines } from "../edits/lines";
import type { Finding } from "../finding";
import { defineRule } from "../rule";

/** Blocks of the author's own keys in which the engine lets a repeat pass. It refuses one in the others. */
const LAST_ENTRY_WINS = new Set(["expr", "cursors", "resources", "map"]);

function overridden(lines: readonly Property[], kind: string): Finding[] {
  if (lines.length === 0) return [];
  const winners = new Map<string, Property>();
  for (const line of lines) winners.set(line.key.text, line);
  if (winners.size === lines.length && lines.every((line) => linesOf(line).length === 0)) return [];
  return lines.flatMap((line) => {
    const { text: key, site: at } = line.key;
    const spec = lineSpec(kind, key);
    const winner = winners.get(key) ?? line;
    if (winner === line) return overridden(linesOf(line), spec?.block ?? "map");
    if (!LAST_ENTRY_WINS.has(kind) && (!spec || kindSpec(kind)?.entries)) return [];
    return {
      at,
      message: `${key} is set again below, and only the last one counts.`,
      related: [{ at: winner.key.site, label: "this one counts" }],
      remedies: () => [
        suggestion(`Remove this ${key}`, "The later one still counts; check that it is the one you want.", [
          removeLines(line.site),
        ]),
      ],
    };
  });
}

function inDeclaration(declaration: Declaration): Finding[] {
  if (!("properties" in declaration)) return [];
  const headless = headlessLinesOf(declaration);
  if (!headless) return overridden(declaration.properties, declaration.kind);
  const message =
    "A header seems to be missing above this line, so these properties override those of the declaration above.";
  return headless.refused ? [] : [{ at: headless.first.key.site, message }];
}

const inEdge = (edge: Edge) => overridden(edge.with?.map.entries ?? [], "map");

export const repeatedProperty = defineRule({
  id: "hygiene/repeated-property",
  severity: "warning",
  certainty: "decided",
  summary: "A property is set twice in one block.",
  why: "The engine takes the last and says nothing, so an edit to the first changes nothing.",
  mend: "Keep one.",
  examples: () => ({
    flagged: [
      'tool test:\n  command: "make lint"\n  command: "make test"\n',
      "workflow w:\n  entry: done\n  budget:\n    max_tokens: 1000\n    max_tokens: 9000\n",
      'tool a:\n  command: "make all"\n\nworkflow w:\n  entry: a\n  a -> done with { x: "1", x: "2" }\n',
    ],
    quiet: ['tool test:\n  command: "make lint && make test"\n', "vars:\n  a: int\n  a: int\n"],
  }),
  checkDeclaration(declaration, report) {
    const edges = "edges" in declaration ? declaration.edges : [];
    for (const finding of [...inDeclaration(declaration), ...edges.flatMap(inEdge)]) report(finding);
  },
  checkEdge({ syntax, instance }, report) {
    // A group's edges are checked once, with its declaration.
    for (const finding of instance ? [] : inEdge(syntax)) report({ ...finding, about: undefined });
  },
});
