import { UNKNOWN } from "../../embedded/shell/invocation";
import type { Shell } from "../../embedded/shell/shell";
import { fillersOf, pipelinesIn } from "../../embedded/shell/sources";
import { isQuoted, type Piece } from "../../embedded/shell/tree";
import { type Emitter, printedFieldsOf, type StaticText } from "../../flow/tools/emitters";
import { programArgvOf } from "../../flow/tools/status";
import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import type { TextEdit } from "../../text/edits";
import { sliceOf } from "../../text/span";
import { excerpt } from "../../text/words";
import { bodySuggestion, put } from "../edits/body";
import { commandTool } from "../examples";
import { HEADINGS } from "../headings";
import { authorsOf } from "../references";
import { defineRule } from "../rule";
import { heardEmittersOf, promisingShell, withOutput } from "./printing";
import { roughSourceOf } from "./rough-text";

const example = (body: string) => withOutput("log: string", commandTool(body));

export const unescapedValue = defineRule({
  id: "output/unescaped-value",
  severity: "warning",
  certainty: "suspected",
  summary: "A log or a model's text is pasted into a JSON string with no escaping.",
  why: "A quote or a line end in the value breaks the JSON and fails the node, usually just when the log holds an error.",
  mend: "Build the object with `jq -n --arg`, which escapes each value.",
  upstreamHeading: HEADINGS.output,
  examples: () => ({
    flagged: [
      example(`LOG=$(make 2>&1)\nprintf '{"log":"%s"}' "$LOG"`),
      example(`printf '{"log":"%s"}' "$(tail -n 5 build.log)"`),
    ],
    quiet: [
      example(`LOG=$(make 2>&1)\njq -n --arg log "$LOG" '{log: $log}'`),
      example(`printf '{"log":"%s"}' "$(git log -1 --format=%H)"`),
      example(`printf '{"log":"%s"}' "$(make 2>&1 | base64 | tail -n 1)"`),
    ],
  }),
  checkBody(body, report, unit) {
    const shell = promisingShell(unit, body);
    if (!shell) return;
    for (const emitter of heardEmittersOf(shell)) {
      const pieces = emitter.isJson && emitter.printed ? piecesInStrings(emitter.printed) : [];
      const [found] = pieces.flatMap((piece) =>
        fillersOf(shell, piece)
          .flatMap((filler) => roughText(unit, body, shell, filler) ?? [])
          .map((source) => ({ piece, source })),
      );
      if (!found) continue;
      report({
        at: body.text.site(emitter.command),
        message: `${excerpt(sliceOf(body.text.text, found.piece), 40)} holds ${found.source}, so a quote or a line end in it breaks this JSON.`,
        remedies: () =>
          bodySuggestion(
            body,
            "Build the object with jq",
            "Each value is escaped; jq must be installed.",
            withJq(body, emitter),
          ),
      });
    }
  },
});

const STRING_OR_HOLE = /"(?:[^"\\]|\\.)*"?|\0/gs;

function piecesInStrings({ text, holes }: StaticText): readonly Piece[] {
  const pieceAt = new Map(holes.map(({ offset, piece }) => [offset, piece]));
  return [...text.text.matchAll(STRING_OR_HOLE)]
    .filter(([token]) => token.startsWith('"'))
    .flatMap(({ 0: token, index }) =>
      [...token.matchAll(/\0/g)].flatMap((hole) => pieceAt.get(index + hole.index) ?? []),
    );
}

/** What a piece holds, if that may be any text. */
function roughText(unit: Unit, body: ToolBody, shell: Shell, piece: Piece): string | undefined {
  if (piece.kind === "hole") {
    const authors = piece.template?.kind === "reference" ? authorsOf(unit, body, piece.template) : undefined;
    return authors && `what ${authors.names} writes`;
  }
  const source = pipelinesIn(piece)
    .map((stages) => roughSourceOf(shell, stages))
    .find(Boolean);
  return source && `the output of ${programArgvOf(source)[0] ?? "a command"}`;
}

/** The same object from `jq -n`, if each hole is a whole expansion and the text can stand in single quotes. */
function withJq(body: ToolBody, { command, printed }: Emitter): TextEdit[] | undefined {
  const [first, last] = [command.words[0], command.words.at(-1)];
  if (!printed || !first || !last || !printedFieldsOf(printed) || command.redirections.length > 0) return undefined;
  const pieces = printed.holes.flatMap(({ piece }) => piece ?? []);
  const isQuotedReference = (piece: Piece) =>
    piece.kind === "hole" && piece.parent !== undefined && isQuoted(piece.parent);
  if (pieces.length < printed.holes.length || pieces.some(isQuotedReference) || /'|\{\{/.test(printed.text.text))
    return undefined;

  const options: string[] = [];
  const variable = (option: string) => {
    const piece = pieces[options.length] as Piece;
    const source = sliceOf(body.text.text, piece);
    options.push(`${option} v${options.length + 1} ${piece.kind === "hole" ? source : `"${source}"`}`);
    return `$v${options.length}`;
  };
  const filter = printed.text.text.trim().replace(STRING_OR_HOLE, (token) => {
    if (token === UNKNOWN) return variable("--argjson");
    return token === `"${UNKNOWN}"` ? variable("--arg") : token.replaceAll(UNKNOWN, () => `\\(${variable("--arg")})`);
  });
  return [put({ start: first.start, end: last.end }, `jq -cn ${options.join(" ")} '${filter}'`)];
}
