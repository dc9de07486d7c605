import { LRUCache } from "lru-cache";
import { differencesIn } from "../../shell/differences";
import { readScript } from "../../shell/read-script";
import type { Difference, ScriptReading, Shell, World } from "../../shell/types";
import type { MappedText } from "../../text/mapped-text";
import type { Span } from "../../text/span";
import { programsIn } from "../programs";
import type { BodyReport, ProgramReport, ShellReport } from "../report";
import type { Reporter } from "./reporter";

type ShellParts = Required<Pick<BodyReport, "engineShell" | "shells" | "differences" | "programs">>;

interface Study {
  readonly readings: Readonly<Record<Shell, ScriptReading>>;
  readonly differences: readonly Difference[];
}

const LONGEST_KEPT = 100_000;

/** An open panel asks again at each keystroke, and most of those change no body that it shows. */
const studies = new LRUCache<string, Study>({ max: 4 });

function studyOf(text: string, world: World): Study {
  const key = JSON.stringify([text, [...world.env], [...world.commands]]);
  const study = studies.get(key) ?? {
    readings: { bash: readScript(text, "bash", world), dash: readScript(text, "dash", world) },
    differences: differencesIn(text, world.env),
  };
  if (key.length <= LONGEST_KEPT) studies.set(key, study);
  return study;
}

/** What bash and dash make of a rendered text. A fault under the engine's own shell is noted as an error. */
export function shellParts(
  reporter: Reporter,
  field: string,
  text: MappedText,
  engineShell: Shell,
  world: World,
): ShellParts {
  const at = (span: Span) => reporter.place(text.site(span));
  const study = studyOf(text.text, world);
  const { readings } = study;

  const shellReport = (shell: Shell): ShellReport => {
    const verdict = reporter.checker(text.text, shell);
    const reading = readingReport(readings[shell], at);
    if (verdict.parses) return { ...verdict, ...reading };
    const { span, ...rejection } = verdict;
    if (shell === engineShell)
      reporter.note("error", `${shell} cannot parse the ${field}: ${verdict.error}`, text.site(span));
    return { ...rejection, errorAt: at(span), ...reading };
  };
  const shells = { bash: shellReport("bash"), dash: shellReport("dash") };

  const programs = programsIn(readings[engineShell].commands, reporter.checker).map(
    ({ span, ...program }): ProgramReport => {
      const { interpreter, syntax } = program;
      if (syntax.status === "error") {
        const message = `The program of ${interpreter} has a syntax error on its line ${syntax.line}: ${syntax.error}`;
        reporter.note("error", message, text.site(span));
      }
      return { ...program, at: at(span) };
    },
  );
  const differences = study.differences.map(({ span, ...rest }) => ({
    ...rest,
    offset: span.start,
    at: at(span),
  }));
  return { engineShell, shells, differences, programs };
}

function readingReport(
  { commands, errors, status, stdout, cutShort }: ScriptReading,
  at: (span: Span) => BodyReport["at"],
) {
  return {
    commands: commands.map(({ argv, runs, kind, variadic, assignments, redirections, span }) => ({
      argv,
      runs,
      kind,
      variadic,
      assignments,
      redirections: redirections.map(({ operator, target, heredoc }) => ({ operator, target, heredoc })),
      offset: span.start,
      at: at(span),
    })),
    errors: errors.map(({ message, runs, span }) => ({ message, runs, at: at(span) })),
    status,
    stdout,
    cutShort: cutShort && { reason: cutShort.reason, message: cutShort.message, at: at(cutShort.span) },
  };
}
