import { version } from "../../../package.json";
import { InputError } from "../text/input-error";
import { excerpt, messageOf, nearest } from "../text/words";
import { Exit, helpOf, readArguments, table } from "./command";
import { COMMANDS } from "./commands";
import { complain, print } from "./terminal";

const overview = () => `Botwright checks, fixes and dry-runs iterion .bot workflows. It executes none of their text.

Usage: botwright COMMAND [FLAGS]

Commands:
${table(COMMANDS.map(({ name, summary }) => [name, summary]))}
Examples:
  botwright check bots
  botwright check --help

Exit status: 0 nothing wrong, 1 an error was found, 2 could not run.
`;

const isHelp = (argument: string) => argument === "--help" || argument === "-h";

async function dispatch([name = "--help", ...args]: readonly string[]): Promise<Exit> {
  if (name === "help") return dispatch([...args.slice(0, 1), "--help"]);
  if (isHelp(name) || name === "--version") {
    print(isHelp(name) ? overview() : `${version}\n`);
    return Exit.ok;
  }
  const entry = COMMANDS.find((known) => known.name === name);
  if (!entry) {
    const meant = nearest(
      name,
      COMMANDS.map((known) => known.name),
    );
    throw new InputError(
      `There is no command "${excerpt(name)}". ${meant ? `Did you mean "${meant}"?` : "See --help."}`,
    );
  }
  const { command } = await entry.load();
  if (args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).some(isHelp)) {
    print(helpOf(name, entry.summary, command));
    return Exit.ok;
  }
  const { operands, flags } = readArguments(command.flags, args);
  return command.run(operands, flags);
}

export async function run(args: readonly string[]): Promise<Exit> {
  try {
    return await dispatch(args);
  } catch (error) {
    complain(error instanceof InputError ? error.message : `Internal error: ${messageOf(error)}`);
    return Exit.couldNotRun;
  }
}
