import { run } from "./run";

void run(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});

// Left to itself, Node would first take the heap apart.
process.once("beforeExit", () => process.exit());
