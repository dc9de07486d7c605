import { fieldsOf } from "../../embedded/summary/dependencies";
import { describeValue } from "../../embedded/summary/describe";
import { gitCommandOf } from "../../flow/heuristics/commands";
import { summaryOf } from "../../flow/tools/summary";
import { toolFactsOf } from "../../flow/tools/tool";
import type { Unit } from "../../model/unit";
import { markdownCode, markdownText } from "../../text/escape";
import { touches } from "../../text/span";
import { excerpt } from "../../text/words";
import { nodesWrittenIn } from "../written-nodes";

const MOST_LISTED = 12;

function line(title: string, texts: readonly string[], show = markdownCode): string[] {
  const all = [...new Set(texts)];
  const more = all.length > MOST_LISTED ? `, and ${all.length - MOST_LISTED} more` : "";
  return all.length === 0
    ? []
    : [
        `**${title}** ${all
          .slice(0, MOST_LISTED)
          .map((text) => show(excerpt(text, 60)))
          .join(", ")}${more}`,
      ];
}

/** On the name in a tool's header: what it reads, starts and answers. */
export function toolSummaryAt(unit: Unit, path: string, offset: number): string | undefined {
  const here = { path, start: offset, end: offset };
  const node = nodesWrittenIn(unit, here).find(({ declaration }) => touches(unit.locate(declaration.name.site), here));
  const { body, runs = [] } = node ? toolFactsOf(node) : {};
  if (!body || body.namesTool) return undefined;
  const summary = summaryOf(body);
  const reads = summary.reads.flatMap((read) =>
    read.kind === "reference" ? read.template.source : read.name && !read.setAt ? `$${read.name}` : [],
  );
  const programs = runs.flatMap(({ argv, command }) => {
    const verb = argv[0] === "git" ? gitCommandOf(argv)[0] : argv[1];
    return command.inner && command.inner !== "jq"
      ? []
      : [argv[0], ...(/^[a-z][\w:-]*$/.test(verb ?? "") ? [verb] : [])].join(" ");
  });
  const answers = [...fieldsOf(summary)].map(([name, { value }]) => `${name}: ${describeValue(value)}`);
  const unread = summary.unread.map(({ what }) => what);
  return (
    [
      ...line("Reads", reads),
      ...line("Starts", programs),
      ...line("Answers", answers),
      ...line("Not read:", unread, markdownText),
    ].join("\n\n") || undefined
  );
}
