import { unwrap } from "../embedded/shell/invocation";
import type { Assumptions } from "../embedded/summary/summary";
import type { World } from "../shell/types";

const INTERPRETER = /^(?:(?:ba|da)?sh|python[\d.]*|node(?:js)?|jq)$/;

/** What the user gave, for a summary. A name that `env` lacks may still be set, and `*` stands for no interpreter. */
export const assumptionsOf = ({ env, commands }: World): Assumptions => ({
  environment: (name) => env.get(name),
  command(argv) {
    const program = unwrap(argv)?.program ?? "";
    return (
      commands.get(argv[0] ?? "") ??
      commands.get(program) ??
      (INTERPRETER.test(program) ? undefined : commands.get("*"))
    );
  },
});
