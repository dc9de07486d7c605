import { innerProgramsOf } from "../../embedded/shell/inner-programs";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import type { Word } from "../../embedded/shell/tree";
import { type Body, isShell } from "../../model/bodies";

/** A text that `sh` reads. */
export interface DashText {
  readonly shell: Shell;
  /** The `sh` of `sh -c`, if it is not the body itself. */
  readonly launcher?: Word;
}

/** The body if it runs under `sh`, and each single-quoted `sh -c` program in it. */
export function dashTextsOf(body: Body): DashText[] {
  if (!isShell(body)) return [];
  const shell = shellOf(body.text);
  const inner = innerProgramsOf(shell)
    .filter(({ invocation, word }) => /^(?:da)?sh$/.test(invocation.program) && word.parts[0]?.kind === "single-quoted")
    .map((program) => ({ shell: shellOf(program), launcher: program.invocation.word }));
  return body.language === "sh" ? [{ shell }, ...inner] : inner;
}
