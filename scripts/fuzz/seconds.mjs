import path from "node:path";

/** The one operand of a fuzzing script: a whole number of seconds, as text. Anything else ends the script. */
export function secondsToFuzz() {
  const seconds = process.argv[2] ?? "10";
  if (/^[1-9]\d*$/.test(seconds)) return seconds;
  console.error(`Usage: node scripts/fuzz/${path.basename(process.argv[1])} [SECONDS]`);
  process.exit(2);
}
