import { type CodeLanguage, codeOf } from "../embedded/code";
import { describeArgv, describeOutput, describeValue } from "../embedded/summary/describe";
import { summarize } from "../embedded/summary/summarize";
import type { Assumptions, Exit, ToolSummary } from "../embedded/summary/summary";
import { MappedText } from "../text/mapped-text";

export const summaryFor = (language: CodeLanguage, text: string, assumptions?: Assumptions): ToolSummary =>
  summarize({ code: codeOf(MappedText.detached(text)), interpreter: "bash" }, language, assumptions);

export const shownExit = (exit: Exit): string =>
  `${exit.cause === "unread" ? "unread" : describeValue(exit.status)} ${describeOutput(exit).replaceAll('"', "")}`;

/** Each different exit, as its status and its output. */
export const exitsIn = ({ exits }: ToolSummary): string[] => [...new Set(exits.map(shownExit))].sort();

export const commandsIn = ({ commands }: ToolSummary): string[] =>
  commands.map(({ argv }) => describeArgv(argv).join(" "));
