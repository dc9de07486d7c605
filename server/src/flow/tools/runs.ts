import { UNKNOWN, unwrap } from "../../embedded/shell/invocation";
import { type Fate, fateOf } from "../../embedded/summary/dependencies";
import { wordsOf } from "../../embedded/summary/machine/commands";
import type { Command } from "../../embedded/summary/summary";
import { type Located, siteOf } from "../../embedded/summary/values/values";
import { query } from "../../incremental/query";
import type { ToolBody } from "../../model/bodies";
import type { Site } from "../../text/site";
import { contains } from "../../text/span";
import type { Argv } from "../heuristics/commands";
import { summaryOf } from "./summary";

/** A command that a body runs. */
export interface Run {
  readonly argv: Argv;
  readonly site: Site;
  readonly command: Command;
}

/** From the program on, past wrappers such as `env`. Empty if the program is not known. */
export const argvOfCommand = query(({ argv }: Command): Argv => {
  const words = wordsOf(argv);
  const found = unwrap(words);
  return found ? [found.program, ...words.slice(found.index + 1)] : [];
});

/** Where the author would look for it: at the call of a helper, if that is where its arguments are written. */
export function placeOfCommand({ at, argv, calls }: Command): Located {
  const holds = (outer: Located, inner: Located | undefined) => inner?.text === outer.text && contains(outer, inner);
  const known = argv.filter((word, index) => wordsOf(argv)[index] !== UNKNOWN && word.at && !holds(at, word.at));
  return calls.findLast((call) => known.some((word) => holds(call, word.at))) ?? at;
}

/** Every command of a body whose program is known, those of inner programs included. */
export const runsOf = query((body: ToolBody): readonly Run[] =>
  (body.namesTool ? [] : summaryOf(body).commands).flatMap((command) => {
    const argv = argvOfCommand(command);
    return argv.length === 0 ? [] : { argv, site: siteOf(placeOfCommand(command)), command };
  }),
);

export const fateIn = (body: ToolBody, command: Command): Fate => fateOf(summaryOf(body), command);

/** The body has a non-zero `exit` or its like, or fails with a command. A missing environment variable does not count. */
export const failsOnPurpose = query((body: ToolBody): boolean => {
  const { exits, reads, commands } = summaryOf(body);
  const isRead = (at: Located) => reads.some((read) => read.at.text === at.text && read.at.start === at.start);
  const isLast = (at: Located) => commands.some((command) => command.at === at);
  return exits.some(
    ({ succeeds, cause, at }) =>
      succeeds === false && cause !== "end" && !isLast(at) && !(cause === "error" && isRead(at)),
  );
});

/** Part of the body could not be read, and may do anything. */
export const isPartlyUnread = (body: ToolBody): boolean => summaryOf(body).unread.length > 0;
