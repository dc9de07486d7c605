import snippets from "../../../../syntaxes/snippets.json";
import { botCode, paragraphs, type Term } from "./term";

// VS Code reads the same file for "Insert Snippet". Its snippets have a `label` and no `prefix`, since VS Code would
// suggest one with a prefix anywhere, in a prompt's prose too.

/** What a snippet writes if the author accepts every placeholder. */
export const plainTextOf = (snippet: string): string =>
  snippet.replace(/\\([$\\}])|\$\{\d+:([^}]*)\}|\$\{\d+\|([^,]*)[^}]*\}|\$\d+/g, "$1$2$3");

export const snippetTerms = (place: "empty-file" | "declarations" | "edges"): Term[] =>
  Object.entries(snippets)
    .filter(([, snippet]) => snippet.place === place)
    .map(([title, { label, description, body }]) => {
      const snippet = body.join("\n").replaceAll("\t", "  ");
      const explain = () => paragraphs(description, botCode(plainTextOf(snippet)));
      return { name: label, kind: "snippet", detail: `${title} snippet`, snippet, explain, offer: "last" };
    });
