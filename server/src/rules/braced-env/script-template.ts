import { codeOf } from "../../embedded/code";
import { javascriptProgramOf } from "../../embedded/javascript/program";
import { opensTemplateField, placeAt, scriptOf } from "../../embedded/script/script";
import { refuse } from "../../text/remedy";
import { bodyFix, put } from "../edits/body";
import { scriptTool } from "../examples";
import type { FormRule } from "./form-rule";

export const scriptTemplate: FormRule = {
  id: "braced-env/script-template",
  severity: "warning",
  certainty: "decided",
  summary: "A JavaScript template reads an upper-case name of the script as `${NAME}`.",
  why:
    "The engine replaces `${NAME}` in every language. If its environment has `PORT`, the template gets that text in " +
    "place of the script's constant.",
  mend: "Write `${ NAME }`, which the engine leaves alone. The safe fix does so, and refuses outside a template literal.",
  examples: () => ({
    flagged: [scriptTool("js", "const PORT = 3000;\nconsole.log(`port ${PORT}`);")],
    quiet: [
      scriptTool("js", "const PORT = 3000;\nconsole.log(`port ${ PORT }`);"),
      scriptTool("js", "const port = 3000;\nconsole.log(`port ${port}`);"),
    ],
  }),
  judge({ body, form }) {
    const { name, fallback } = form;
    if (body.language !== "javascript" || fallback !== undefined || !/^_*[A-Z][A-Z\d_]*$/.test(name)) return undefined;
    const script = scriptOf(body.text, "javascript");
    const { chunks } = javascriptProgramOf(codeOf(body.text), false);
    const isDeclared = chunks.some(({ chunk }) =>
      chunk.occurrences.some((use) => use.name === name && use.role === "definition"),
    );
    if (!isDeclared || placeAt(script, form)?.kind === "comment") return undefined;
    return {
      message: `If the engine's environment has ${name}, it replaces \${${name}} before the script can read its own.`,
      remedies: () => [
        opensTemplateField(script, form)
          ? bodyFix(body, `Write \${ ${name} }`, [put(form, `\${ ${name} }`)])
          : refuse("not-a-template", "Outside a template literal, the spaces would be part of the text."),
      ],
    };
  },
};
