import { setupBodies } from "../../../../model/bodies";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { rewrite, singleQuotesFor } from "../expressions/rewrite";

export const postCreate = defineEngineCheck({
  codes: {
    C143: warning("A sandbox's `post_create` holds `\\\"`, which reaches the shell as it is."),
  },
  check(unit, report) {
    for (const body of setupBodies(unit)) {
      const escapes = singleQuotesFor(body.text.text);
      const [first] = escapes;
      if (!first) continue;
      report("C143", {
        at: body.text.site(first),
        message:
          'The shell gets this \\" with its backslash, so it is a quote character in a word and opens no string.',
        about: body.node,
        remedies: () =>
          rewrite(body, "Use single quotes", "They quote the text between them, and expand nothing.", escapes),
      });
    }
  },
});
