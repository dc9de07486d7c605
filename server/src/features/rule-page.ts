import { extname } from "pathe";
import { RULES } from "../rules";
import { familyOf } from "../rules/catalogue";
import type { Example, Rule } from "../rules/rule";
import { groupBy } from "../text/collections";
import { markdownBlock, markdownCode } from "../text/escape";
import { listOf } from "../text/words";

// A rule in Markdown, for the hover, `botwright explain` and `docs/pitfalls.md`.

const UPSTREAM_PAGE = "https://github.com/SocialGouv/iterion/blob/main/docs/workflow_authoring_pitfalls.md";

/** The anchor that GitHub and VS Code give a heading. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

export const upstreamUrl = ({ upstreamHeading }: Rule): string | undefined =>
  upstreamHeading && `${UPSTREAM_PAGE}#${encodeURI(anchorOf(upstreamHeading))}`;

const codeBlock = (text: string, language: string) => markdownBlock(text.replace(/^\n+/, "").trimEnd(), language);

function example(label: string, files: Example | undefined): string[] {
  if (typeof files === "string") return [label, codeBlock(files, "bot")];
  const shown = Object.entries(files ?? {}).flatMap(([path, text]) => [
    markdownCode(path),
    codeBlock(text, extname(path).slice(1)),
  ]);
  return files ? [label, ...shown] : [];
}

/** Everything under a rule's heading. */
export function rulePage(rule: Rule): string {
  const { flagged, quiet } = rule.examples();
  const url = upstreamUrl(rule);
  const facts = [
    `Severity: ${rule.severity}.`,
    rule.overlaps && `Takes in the engine's ${listOf(rule.overlaps)}.`,
    url && `See also [iterion's pitfalls page](${url}).`,
  ];
  return [
    `${rule.summary} ${rule.why}`,
    `**To mend it:** ${rule.mend}`,
    ...example("Flagged:", flagged[0]),
    ...example("Quiet:", quiet[0]),
    facts.filter(Boolean).join(" "),
  ].join("\n\n");
}

export const rulesByFamily = (): Map<string, Rule[]> => groupBy(RULES, ({ id }) => familyOf(id) ?? "");
