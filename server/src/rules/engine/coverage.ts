import type { EngineCode } from "./check";
import { error } from "./codes";

/** The codes that come from reading a file and following its imports, before any check runs. */
export const READER_CODES: Readonly<Record<string, EngineCode>> = {
  E001: error("Some text cannot start a declaration, or a line of its block."),
  E002: error("A `:`, an arrow, a value or a body is missing, or something else stands in its place."),
  E003: error("A line is indented with a tab, or to a depth that matches no open block."),
  E004: error("A string is never closed."),
  E005: error("Under `dsl: 2` or `strict-escape`, a quoted string has an unknown backslash escape."),
  E006: error("The file is not UTF-8."),
  E030: error("An edge has the same clause twice."),
  E031: error("An edge has both `when` and `else`."),
  E032: error("A clause stands before the last arrow of a chain."),
  E040: error("`dsl:` is not 1 or 2."),
  E041: error("`dsl:` is repeated, or comes after an import or a declaration."),
  E042: error("The `strict-escape` directive is used under `dsl: 2`."),
  E044: error("An `import` comes after a declaration."),
  E045: error("An import's path is not a quoted, relative `.bot` path that leads into `lib/`."),
  E046: error("An imported file is missing, unreadable, a link, or outside the bot's folder."),
  E047: error("Imports form a cycle."),
  E057: error("A name is longer than 1,024 characters."),
  C256: error("A file is larger than 10 MiB."),
  C327: error("The uses of groups expand to more than 10 MiB."),
};

/** The engine's codes that Botwright does not check, by the reason. */
export const UNCHECKED_CODES: readonly { readonly reason: string; readonly codes: readonly string[] }[] = [
  {
    reason: "They need the host: its file system, its limits, or the version of its engine.",
    codes: ["E048", "C250", "C251", "C320", "C347", "C350"],
  },
  {
    reason: "They need the engine's own tables of tools, backends, images, credentials or tags.",
    codes: ["C135", "C159", "C177", "C273", "C325"],
  },
  {
    reason: "The exact trigger is not known, and a guess could be a false alarm.",
    codes: ["C168", "C189"],
  },
  {
    reason: "They concern the draft format `.bot.yaml`, which Botwright does not read.",
    codes: ["E050", "E051", "E052", "E053", "E054", "E055", "E056"],
  },
  {
    reason: "`iterion validate` does not print them.",
    codes: ["E013", "C006", "C028", "C030", "C045", "C046", "C072", "C118", "C222", "C338", "C353"],
  },
];
