import { unicodeEscape, visibleLine } from "../text/escape";
import { Exit } from "./command";
import { Output } from "./output";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 } as const;
export type Colour = keyof typeof CODES;

/** Colours text that is already safe to print. */
export type Paint = (colour: Colour, text: string) => string;

export const paintFor = (stream: { isTTY?: boolean }, env = process.env): Paint =>
  stream.isTTY && !env.NO_COLOR && env.TERM !== "dumb"
    ? (colour, text) => `\x1b[${CODES[colour]}m${text}\x1b[0m`
    : (_, text) => text;

export const stderr = new Output(
  2,
  () => process.stderr,
  () => {},
);

export const stdout = new Output(
  1,
  () => process.stdout,
  (error) => {
    complain(`The output could not be written: ${error.message}`);
    process.exit(Exit.couldNotRun);
  },
);

/** Results go to stdout. */
export function print(text: string): void {
  stdout.write(text);
}

/** Controls that `JSON.stringify` leaves as they are, and a terminal would act on, are escaped too. */
export function printJson(data: unknown): void {
  print(`${JSON.stringify(data, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, unicodeEscape)}\n`);
}

/** Everything else goes to stderr, as one line. */
export function tell(message: string): void {
  stderr.write(`${visibleLine(message)}\n`);
}

export const complain = (message: string): void => tell(`botwright: ${message}`);
