import type { Diagnostic } from "../analysis/diagnostic";
import { witnessFor } from "../dry-run/node/witness";
import type { Unit } from "../model/unit";
import { describeCode, ruleOf } from "../rules/catalogue";
import { markdownBlock, markdownCode, markdownText } from "../text/escape";
import { listOf } from "../text/words";
import { upstreamUrl } from "./rule-page";

/**
 * What a finding means and how to mend it, in Markdown. The editor shows the message itself.
 * `pageUrl` gives the address of a rule in our own manual, where the client can open one.
 */
export function explainFinding(
  diagnostic: Diagnostic,
  unit: Unit | undefined,
  pageUrl: (id: string) => string | undefined,
): string {
  const { code, note, engine } = diagnostic;
  const rule = ruleOf(code);
  const alsoEngine = engine.flatMap((verdict) => (verdict.code === code ? [] : [verdict.code]));
  const [ours, upstream] = rule ? [pageUrl(code), upstreamUrl(rule)] : [];
  const links = [
    ours && `[Botwright's page on this rule](${ours})`,
    upstream && `[iterion's pitfalls page](${upstream})`,
  ];
  // An editor cuts a long hover short, so the way out and the links come before the explanation.
  return [
    `**${markdownCode(code)}** ${describeCode(code)?.summary ?? ""}`.trimEnd(),
    rule && `**To mend it:** ${rule.mend}`,
    links.filter(Boolean).join(" · "),
    note && markdownText(note),
    unit && witnessOf(unit, diagnostic),
    rule && `**Why:** ${rule.why}`,
    alsoEngine.length > 0 && `\`iterion validate\` reports this as ${listOf(alsoEngine)}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** For a finding about how a value is pasted: a value that breaks the body, and the line that it gives. */
function witnessOf(unit: Unit, { code, site }: Diagnostic): string | undefined {
  const witness = /^(raw-ref|quoting)\//.test(code) ? witnessFor(unit, site) : undefined;
  return witness && `**Witness:** ${markdownText(witness.message)}\n\n${markdownBlock(witness.line)}`;
}
