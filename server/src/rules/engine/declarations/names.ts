import { basename } from "pathe";
import { isEndNode } from "../../../model/graph";
import type { Unit } from "../../../model/unit";
import { type Declaration, isNode, type KeyedBlock, type Word } from "../../../syntax/ast";
import { defineEngineCheck, type EngineReport } from "../check";
import { error } from "../codes";
import { firstHere, repeatedKeys, repeatsIn } from "./lines";

type Named = Extract<Declaration, { name: Word }>;

const KEYED_BLOCKS = ["vars", "presets", "attachments", "secrets"] as const;

/** The parser refuses `done` and `fail` as the names of these; for the other nodes, the compiler does. */
const RESERVED_BY_PARSER = new Set(
  "prompt schema contract cursor supervisor agent judge compute emit wait await_answers".split(" "),
);

/** For two declarations in one file. A repeated contract is checked with the contracts. */
const REPEAT_CODES = new Map<string, "C024" | "C041" | "C086" | "C192">([
  ["node", "C041"],
  ["schema", "C041"],
  ["prompt", "C041"],
  ["mcp_server", "C024"],
  ["cursor", "C086"],
  ["supervisor", "C192"],
]);

const isNamed = (declaration: Declaration): declaration is Named =>
  "name" in declaration && declaration.name.text !== "";
const namespaceOf = (declaration: Named) => (isNode(declaration) ? "node" : declaration.kind);
const pathOf = ({ site }: Declaration) => site.anchor.path;

const scopedName = (declaration: Named) =>
  declaration.kind === "workflow" ? "workflow" : `${namespaceOf(declaration)} ${declaration.name.text}`;

const repeatedNames = (unit: Unit) => repeatsIn(unit.declarations.filter(isNamed), scopedName);

const isNamedAsEnd = (declaration: Declaration): declaration is Named =>
  isNamed(declaration) && isEndNode(declaration.name.text);

function repeatFinding({ first, later }: { first: Named; later: Named }) {
  const where = pathOf(first) === pathOf(later) ? "" : ` in ${basename(pathOf(first))}`;
  const message =
    later.kind === "workflow"
      ? `A bot has one workflow, and ${first.name.text} comes first${where}.`
      : `The name ${later.name.text} is already that of ${first.kind} ${first.name.text}${where}.`;
  return { at: later.name.site, message, related: firstHere(first.name.site) };
}

const reservedFinding = ({ kind, name }: Named) => ({
  at: name.site,
  message: `${name.text} is a built-in end node, so no ${kind} can have that name.`,
});

function checkKeyedBlocks(unit: Unit, kind: KeyedBlock["kind"], report: EngineReport<"E010" | "E014">): void {
  const blocks = unit.all(kind);
  const surplus = repeatsIn(blocks, pathOf);
  for (const { first, later } of surplus) {
    const message = `A file has one ${kind}: block, so the engine does not read this one.`;
    report("E014", { at: later.keyword.site, message, related: firstHere(first.keyword.site) });
  }
  const unread = new Set(surplus.map(({ later }) => later));
  const lines = blocks.flatMap((block) => (unread.has(block) ? [] : block.properties));
  for (const repeat of repeatedKeys(lines, (key) => `${key} is already among the ${kind}.`)) report("E010", repeat);
}

export const parsedNameChecks = defineEngineCheck({
  parseStage: true,
  codes: {
    E010: error(
      "A var, preset, attachment or secret is declared twice; or a name is declared in two files; or there is a second workflow.",
    ),
    E011: error(
      "A prompt, schema, contract, cursor, supervisor, agent, judge, compute, emit, wait or await_answers is named `done` or `fail`.",
    ),
    E014: error("A file has a second `vars:`, `presets:`, `attachments:` or `secrets:` block."),
  },
  checkDeclaration(declaration, report) {
    if (isNamedAsEnd(declaration) && RESERVED_BY_PARSER.has(declaration.kind))
      report("E011", reservedFinding(declaration));
  },
  check(unit, report) {
    for (const kind of KEYED_BLOCKS) checkKeyedBlocks(unit, kind, report);
    for (const repeat of repeatedNames(unit)) {
      const { first, later } = repeat;
      if (later.kind === "workflow" || (later.kind !== "use" && pathOf(first) !== pathOf(later))) {
        report("E010", repeatFinding(repeat));
      }
    }
  },
});

export const compiledNameChecks = defineEngineCheck({
  codes: {
    C007: { ...error("The bot has more than one workflow."), overlaps: ["E010"] },
    C024: error("Two `mcp_server`s have one name."),
    C041: error("Two nodes of any kinds, two schemas or two prompts have one name."),
    C042: error("A tool, router or human is named `done` or `fail`."),
    C086: error("Two cursors have one name."),
    C192: error("Two supervisors have one name."),
  },
  check(unit, report) {
    for (const repeat of repeatedNames(unit)) {
      const { first, later } = repeat;
      const code = REPEAT_CODES.get(namespaceOf(later));
      if (later.kind === "workflow") report("C007", repeatFinding(repeat));
      else if (code && pathOf(first) === pathOf(later)) report(code, repeatFinding(repeat));
      else if (later.kind === "use" && first.kind === "use" && later.group.text === first.group.text) {
        const message = `The nodes ${later.name.text}.* are already made by another use.`;
        report("C041", { ...repeatFinding(repeat), message });
      }
    }
    for (const group of new Set(unit.instances.map((instance) => instance.group))) {
      for (const repeat of repeatsIn(group.nodes.filter(isNamed), scopedName)) report("C041", repeatFinding(repeat));
    }
    for (const node of unit.declarations.filter(isNamedAsEnd).filter(isNode)) {
      if (!RESERVED_BY_PARSER.has(node.kind)) report("C042", reservedFinding(node));
    }
  },
});
