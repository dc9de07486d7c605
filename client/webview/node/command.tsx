import type { CommandReport } from "../../../server/src/dry-run/report";
import type { ShellWord } from "../../../server/src/shell/types";
import { fileNameOf, goesTo, Text } from "../parts";
import { counted, cut } from "../text";

const LONGEST_WORD = 120;
const MOST_WORDS = 60;

/** A whole program in one argument is shown further down, so here its start is enough. */
function Excerpt({ of }: { of: string }) {
  const shown = cut(of, of.includes("\n") ? LONGEST_WORD / 2 : LONGEST_WORD);
  return <Text of={shown.replaceAll("\n", "↵").replaceAll("\t", "⇥")} />;
}

function Word({ word }: { word: ShellWord }) {
  if (typeof word === "string") return <Excerpt of={word} />;
  if ("glob" in word) {
    return (
      <i class="unknown" title="The files that match">
        ‹files <Excerpt of={word.glob} />›
      </i>
    );
  }
  const drawPart = (part: string | { unknown: string }) =>
    typeof part === "string" ? (
      <Excerpt of={part} />
    ) : (
      <i class="unknown" title="Only a real run knows this">
        ‹<Excerpt of={part.unknown} />›
      </i>
    );
  return <>{(word.parts ?? [word]).slice(0, MOST_WORDS).map(drawPart)}</>;
}

/** Each argument is a box, so that its bounds show. Those that `other` lacks are marked. */
export function Command({ command, other }: { command: CommandReport; other?: CommandReport }) {
  const { argv, runs, assignments, redirections, variadic, at } = command;
  const otherWords = other && new Set(other.argv.map((word) => JSON.stringify(word)));
  return (
    <div class="command" title={`Go to ${fileNameOf(at)}:${at.range.start.line}`} {...goesTo(at)}>
      {runs === "maybe" && (
        <span class="tag" title="Whether it runs depends on something that only a real run knows">
          maybe
        </span>
      )}
      {assignments.map(({ name, value }) => (
        <span class="around">
          {name}=<Word word={value} />
        </span>
      ))}
      {argv.slice(0, MOST_WORDS).map((word, index) => (
        <span class={otherWords?.has(JSON.stringify(word)) === false ? "word changed" : "word"}>
          <Word word={word} />
          {variadic.includes(index) && <span title="It may be several arguments, or none">…</span>}
        </span>
      ))}
      {argv.length > MOST_WORDS && <span class="faint">and {counted(argv.length - MOST_WORDS, "more argument")}</span>}
      {redirections.map(({ operator, target, heredoc }) => (
        <span class="around">
          {operator}
          <Word word={heredoc ?? target} />
        </span>
      ))}
    </div>
  );
}
