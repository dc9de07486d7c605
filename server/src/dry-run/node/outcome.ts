import { query } from "../../incremental/query";
import type { ToolBody } from "../../model/bodies";
import type { BodyRendering } from "../../render/body";
import type { FilledHole } from "../../render/rendering";
import { readScript } from "../../shell/read-script";
import type { ShellCommand, ShellError, World } from "../../shell/types";
import { builtInVerdict } from "../../shell/verdict";
import { sameSite } from "../../text/site";
import { overlaps, type Span, touches } from "../../text/span";
import { count, excerpt } from "../../text/words";
import { engineShellOf, INTERPRETERS, withData } from "../body-rendering";
import { programsIn, scriptSyntax, wordText } from "../programs";
import type { Witness } from "../report";
import { CALM_WORD, INTRUDER, type Trial } from "./awkward-values";

/** What a body does with one set of values. */
export interface Outcome {
  readonly rendering: BodyRendering;
  /** What does not parse, in words. */
  readonly fault?: string;
  readonly commands: readonly ShellCommand[];
  readonly errors: readonly ShellError[];
}

/** Asks only the built-in parsers, since there are many trials. */
export function outcomeOf(body: ToolBody, rendering: BodyRendering, world: World): Outcome {
  const { text } = rendering.text;
  const unread = { rendering, commands: [], errors: [] };
  if (body.language === "javascript" || body.language === "python") {
    const { error } = scriptSyntax(text, body.language);
    return { ...unread, fault: error && `${INTERPRETERS[body.language]} cannot parse the script: ${error}` };
  }
  const shell = engineShellOf(body) ?? "bash";
  const verdict = builtInVerdict(text, shell);
  if (!verdict.parses) return { ...unread, fault: `${shell} cannot parse the ${body.field}: ${verdict.error}` };
  const { commands, errors } = readScript(text, shell, withData(world, rendering));
  const broken = programsIn(commands, builtInVerdict).find(({ syntax }) => syntax.status === "error");
  const fault = broken && `the program of ${broken.interpreter} does not parse: ${broken.syntax.error}`;
  return { rendering, commands, errors, fault };
}

export const spanOf = ({ offset, text }: FilledHole): Span => ({ start: offset, end: offset + text.length });

/** Where a hole of another rendering of the same body lies in this one. */
export function spanIn({ rendering }: Outcome, { site }: FilledHole): Span {
  const same = rendering.holes.find((hole) => sameSite(hole.site, site));
  return same ? spanOf(same) : { start: 0, end: 0 };
}

export interface Trouble extends Pick<Witness, "effect"> {
  /** Completes "With this value, …". */
  readonly what: string;
  /** No other hole can have caused it. */
  readonly certain: boolean;
}

/** How an awkward value's outcome is worse than the calm one's, as far as this hole may be the cause. */
export function troubleAt(hole: FilledHole, calm: Outcome, outcome: Outcome, { longer }: Trial): Trouble | undefined {
  const intrusion = newCommand(hole, calm, outcome);
  if (intrusion || calm.fault) return intrusion;
  if (outcome.fault) return { effect: "parse", what: outcome.fault, certain: false };
  return (longer ? undefined : changedWords(hole, calm, outcome)) ?? newError(hole, calm, outcome);
}

const holesIn = ({ rendering }: Outcome, span: Span) => rendering.holes.filter((hole) => overlaps(spanOf(hole), span));

const intruders = query((outcome: Outcome) =>
  outcome.commands.flatMap(({ argv, wordSpans, span }) => (argv[0] === INTRUDER ? [wordSpans[0] ?? span] : [])),
);

function newCommand(hole: FilledHole, calm: Outcome, outcome: Outcome): Trouble | undefined {
  const names = intruders(outcome);
  if (names.length <= intruders(calm).length) return undefined;
  const own = spanIn(outcome, hole);
  const trouble = { effect: "command", what: `the shell runs ${INTRUDER} as a command` } as const;
  const inHole = names.find((name) => overlaps(name, own));
  if (inHole) return { ...trouble, certain: holesIn(outcome, inHole).length === 1 };
  // A name that lies in no hole came through a variable.
  return names.some((name) => holesIn(outcome, name).length === 0) ? { ...trouble, certain: false } : undefined;
}

/** Commands are matched by their place in the source, since another value may take another branch. */
const firstAtEachPlace = query(
  ({ commands, rendering }: Outcome) =>
    new Map(commands.toReversed().map((command) => [rendering.text.site(command.span).start, command])),
);

function changedWords(hole: FilledHole, calm: Outcome, outcome: Outcome): Trouble | undefined {
  const own = spanIn(calm, hole);
  const troubles = [...firstAtEachPlace(calm)].flatMap(([place, { argv, span }]): Trouble[] => {
    const words = firstAtEachPlace(outcome).get(place)?.argv.length ?? argv.length;
    if (words === argv.length || argv[0] === undefined) return [];
    const holes = holesIn(calm, span);
    const written = holes.filter(({ text, value }) => text.includes(CALM_WORD) || value === CALM_WORD).length;
    const throughVariable = argv.filter((word) => wordText(word).includes(CALM_WORD)).length > written;
    if (!overlaps(span, own) && !throughVariable) return [];
    const name = wordText(argv[0]).includes(CALM_WORD) ? "the command" : excerpt(wordText(argv[0]));
    const what = `${name} gets ${count(Math.max(0, words - 1), "argument")}, not ${argv.length - 1}`;
    return [{ effect: "words", what, certain: !throughVariable && holes.length === 1 }];
  });
  return troubles.find(({ certain }) => certain) ?? troubles.at(-1);
}

function newError(hole: FilledHole, calm: Outcome, outcome: Outcome): Trouble | undefined {
  const errorAtHole = (tried: Outcome) => tried.errors.find(({ span }) => touches(span, spanIn(tried, hole)));
  const error = errorAtHole(calm) ? undefined : errorAtHole(outcome);
  return error && { effect: "error", what: `the shell reports "${error.message}"`, certain: false };
}
