import { commandTool } from "../examples";
import type { FormRule } from "./form-rule";
import { leaveToShell } from "./shell-reads";

export const insideLiteral: FormRule = {
  id: "braced-env/inside-literal",
  severity: "warning",
  certainty: "decided",
  summary: "A `${NAME:-…}` stands in single quotes, in a quoted heredoc or after a backslash.",
  why:
    "The engine knows nothing of shell quoting. It replaces the form all the same, so a generated file has the " +
    "default baked in where it was meant to read a variable.",
  mend: "Write `${NAME-…}` without the colon, which the engine leaves alone, or set `env_expansion: none` on the node.",
  examples: () => ({
    flagged: [
      commandTool("echo 'image: app:${TAG:-latest}' >> compose.yml"),
      commandTool("cat > start.sh <<'EOF'\nexec ./serve \"${PORT:-8080}\"\nEOF"),
    ],
    quiet: [
      commandTool("echo 'image: app:${TAG-latest}' >> compose.yml"),
      commandTool("./plan --effort '${ITERION_EFFORT:-low}'"),
    ],
  }),
  judge(use) {
    const { form, context } = use;
    if (form.fallback === undefined || form.name.startsWith("ITERION_")) return undefined;
    if (!context || context.inComment || context.expands) return undefined;
    const guard = context.afterBackslash
      ? "a backslash does"
      : context.quotes
        ? "single quotes do"
        : "a quoted heredoc does";
    return {
      message: `The engine replaces this form with its own ${form.name} or the default: ${guard} not stop it.`,
      note: `Whatever gets this text never reads ${form.name}.`,
      remedies: () => leaveToShell(use, "The form is passed on as it is written."),
    };
  },
};
