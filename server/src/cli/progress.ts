import { stderr } from "./terminal";

/** A run shorter than this shows no progress. */
const QUIET_MS = 1000;

const ERASE_LINE = "\r\x1b[K";

interface Terminal {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** Runs one step of a long job, with a line that counts the steps shown meanwhile. Off a terminal it shows nothing. */
export function progressOver(total: number, verb: string, terminal: Terminal = stderr, now = Date.now) {
  const started = now();
  return <Result>(index: number, step: () => Result): Result => {
    if (!terminal.isTTY || now() - started < QUIET_MS) return step();
    terminal.write(`${ERASE_LINE}${verb} ${index + 1} of ${total}…`);
    try {
      return step();
    } finally {
      terminal.write(ERASE_LINE);
    }
  };
}
