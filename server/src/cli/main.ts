import { Exit } from "./command";
import { run } from "./run";
import { complain } from "./terminal";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early, which is no fault.
  if (error.code === "EPIPE") return;
  complain(`The output could not be written: ${error.message}`);
  process.exit(Exit.couldNotRun);
});

void run(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
