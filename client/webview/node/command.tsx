import { useState } from "preact/hooks";
import type { CommandReport } from "../../../server/src/dry-run/report";
import type { ShellWord } from "../../../server/src/shell/types";
import { fileNameOf, goesTo, Text } from "../parts";
import { counted, cut } from "../text";

const LONGEST_WORD = 120;
const MOST_WORDS = 60;

const excerptOf = (text: string) => cut(text, text.includes("\n") ? LONGEST_WORD / 2 : LONGEST_WORD);

type Part = Exclude<ShellWord, { parts: unknown }>;

const partsOf = (word: ShellWord): readonly Part[] =>
  typeof word === "string" || "glob" in word ? [word] : (word.parts ?? [word]);

const textOf = (part: Part) => (typeof part === "string" ? part : "glob" in part ? part.glob : part.unknown);

const isLong = (word: ShellWord) =>
  partsOf(word).length > MOST_WORDS || partsOf(word).some((part) => excerptOf(textOf(part)) !== textOf(part));

function Word({ word, isWhole }: { word: ShellWord; isWhole: boolean }) {
  function drawPart(part: Part) {
    const text = isWhole ? textOf(part) : excerptOf(textOf(part));
    const shown = <Text of={text.replaceAll("\n", isWhole ? "↵\n" : "↵").replaceAll("\t", "⇥")} />;
    if (typeof part === "string") return shown;
    return (
      <i class="unknown" title={"glob" in part ? "The files that match" : "Only a real run knows this"}>
        ‹{"glob" in part && "files "}
        {shown}›
      </i>
    );
  }
  const parts = partsOf(word);
  return <>{(isWhole || parts.length <= MOST_WORDS ? parts : [...parts.slice(0, MOST_WORDS), "…"]).map(drawPart)}</>;
}

/** Each argument is a box, so that its bounds show. Those that `other` lacks are marked. */
export function Command({ command, other }: { command: CommandReport; other?: CommandReport }) {
  const { argv, runs, assignments, redirections, variadic, at } = command;
  const [isWhole, setWhole] = useState(false);
  const otherWords = other && new Set(other.argv.map((word) => JSON.stringify(word)));
  const shown = isWhole ? argv : argv.slice(0, MOST_WORDS);
  const words = [
    ...argv,
    ...assignments.map(({ value }) => value),
    ...redirections.map(({ target, heredoc }) => heredoc ?? target),
  ];
  return (
    <>
      <div class="command" title={`Go to ${fileNameOf(at)}:${at.range.start.line}`} {...goesTo(at)}>
        {runs === "maybe" && (
          <span class="tag" title="Whether it runs depends on something that only a real run knows">
            maybe
          </span>
        )}
        {assignments.map(({ name, value }) => (
          <span class="around">
            {name}=<Word word={value} isWhole={isWhole} />
          </span>
        ))}
        {shown.map((word, index) => (
          <span class={otherWords?.has(JSON.stringify(word)) === false ? "word changed" : "word"}>
            <Word word={word} isWhole={isWhole} />
            {variadic.includes(index) && <span title="It may be several arguments, or none">…</span>}
          </span>
        ))}
        {argv.length > shown.length && (
          <span class="faint">and {counted(argv.length - shown.length, "more argument")}</span>
        )}
        {redirections.map(({ operator, target, heredoc }) => (
          <span class="around">
            {operator}
            <Word word={heredoc ?? target} isWhole={isWhole} />
          </span>
        ))}
      </div>
      {(argv.length > MOST_WORDS || words.some(isLong)) && (
        <button class="link small" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Shorten" : "Show whole"}
        </button>
      )}
    </>
  );
}
