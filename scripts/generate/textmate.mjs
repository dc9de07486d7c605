import { grammar } from "../../syntaxes/source/grammar.mjs";
import { writeGenerated } from "./generated-file.mjs";

writeGenerated("syntaxes/bot.tmLanguage.json", `${JSON.stringify(grammar, null, 2)}\n`);
