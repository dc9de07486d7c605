import {
  captures,
  COLON,
  DEDENT,
  DOTTED,
  include,
  KEY,
  keyLine,
  LANGUAGE,
  NAME,
  NODE,
  oneOf,
  QUOTED_TEXT,
  re,
} from "./patterns.mjs";
import { blockString, CODE, codeProperty, codeStrings, injections, stringRules, TEMPLATE } from "./strings.mjs";

// The TextMate grammar. No word of the language is reserved, so every rule decides by position.

const DECLARATION = "storage.type.declaration.bot";
const CONTROL = "keyword.control.bot";
const TYPE_NAME = "entity.name.type.bot";
const VARIABLE = "variable.other.bot";
const CONSTANT = "constant.language.bot";
const ANY_KEY = `${DOTTED}|"${QUOTED_TEXT}"`;

const NEXT_DECLARATION = re`^(?=[^\s#}])`;

const kinds = Object.entries(LANGUAGE.kinds);
const properties = kinds.flatMap(([, kind]) => kind.properties ?? []);
const kindsWhere = (test) => kinds.filter(([, kind]) => test(kind)).map(([name]) => name);
const namesOf = (specs) => oneOf(specs.map(({ name }) => name));

const CODE_OF = { ...CODE, sh: CODE.shell, bash: CODE.shell };
const codeProperties = (specs) =>
  specs.flatMap(({ name, code }) => (CODE_OF[code] ? codeProperty(name, CODE_OF[code]) : []));

const header = (keywords) => re`^( *)(${oneOf(keywords)})[ \t]+(${NAME})[ \t]*(:)`;
const headerScopes = (name) => captures(null, DECLARATION, name, COLON);

/** The lines under a header, read by `patterns` first. */
const region = (begin, beginCaptures, patterns) => ({
  begin,
  beginCaptures,
  end: DEDENT,
  patterns: [...patterns, ...include("#line")],
});

/** The block of this kind, under any of the keys that open one. */
function block(kind, patterns) {
  const keys = properties.filter((property) => property.block === kind).map(({ name }) => name);
  const scope = LANGUAGE.topLevel.includes(kind) ? DECLARATION : KEY;
  return region(re`${keyLine(oneOf(keys))}(?=#|$)`, captures(null, scope, COLON), patterns);
}

const typedEntry = (kind) => ({
  match: `${keyLine(NAME)}(${oneOf(LANGUAGE.kinds[kind].entries.types)})`,
  captures: captures(null, VARIABLE, COLON, "support.type.primitive.bot"),
});

function tool() {
  const specs = LANGUAGE.kinds.tool.properties;
  const script = namesOf(specs.filter(({ code }) => code === "by-language"));
  const shared = include("#tool-code");

  // TextMate cannot look ahead to a later line: a `language:` below its script is left to the semantic colours.
  const scriptsAfterLanguage = ["python", "javascript"].map((language) => {
    const words = Object.keys(LANGUAGE.scriptLanguages).filter((word) => LANGUAGE.scriptLanguages[word] === language);
    return {
      ...region(`${keyLine("language")}(${oneOf(words)})`, captures(null, KEY, COLON, CONSTANT), [
        ...codeProperty(script, CODE[language]),
        ...shared,
      ]),
      end: re`^(?!\1|\s*(?:#|$))`,
    };
  });
  return {
    tool: region(header(["tool"]), headerScopes(NODE), [
      ...scriptsAfterLanguage,
      ...codeProperty(script, CODE.shell),
      ...shared,
    ]),
    // The author names the parameters, so a `command` among them is not code.
    "tool-code": { patterns: [block("params", []), ...codeProperties(specs)] },
  };
}

const prompt = {
  begin: header(["prompt"]),
  beginCaptures: headerScopes(TYPE_NAME),
  end: NEXT_DECLARATION,
  patterns: [
    { begin: "^(?= )", end: "$", name: `${TEMPLATE} string.unquoted.prompt.bot`, patterns: include("#heading") },
    ...include("#comment"),
  ],
};

const edge = {
  name: "meta.edge.bot",
  begin: re`^ +(?=${DOTTED}[ \t]*->)`,
  end: `$|${NEXT_DECLARATION}`,
  patterns: [
    {
      match: re`(?:\G|(->)[ \t]*)(?:(${oneOf(LANGUAGE.reservedNodeNames)})|(${DOTTED}))`,
      captures: captures("keyword.operator.arrow.bot", CONSTANT, NODE),
    },
    ...codeStrings(re`\b(when)[ \t]*`, [CONTROL], CODE.expression),
    { match: re`\b(when(?:[ \t]+not)?)[ \t]+(${NAME})`, captures: captures(CONTROL, VARIABLE) },
    { match: re`\b(as(?:[ \t]+foreach)?)[ \t]+(${NAME})`, captures: captures(CONTROL, "entity.name.label.loop.bot") },
    { match: re`\b(guard)[ \t]*(:)[ \t]*(on|off)\b`, captures: captures(CONTROL, COLON, CONSTANT) },
    { match: re`\b${oneOf(["when", "else", "as", "in", "unbounded", "sized_by"])}`, name: CONTROL },
    ...include("#value"),
  ],
};

const mapping = {
  begin: re`\b(with)[ \t]*\{`,
  beginCaptures: captures(CONTROL),
  // One that is never closed ends at the next declaration.
  end: re`\}|${NEXT_DECLARATION}`,
  patterns: [
    ...include("#block-string"),
    { match: re`(${NAME})[ \t]*(:)`, captures: captures(VARIABLE, COLON) },
    ...include("#value"),
  ],
};

const valueOf = (specs, value, scope) => ({
  match: re`${keyLine(namesOf(specs))}(${value})(?=[ \t]*(?:#|$))`,
  captures: captures(null, KEY, COLON, scope),
});

function knownValues() {
  const choices = new Map();
  for (const { name, values } of properties) if (values) choices.set(name, [...(choices.get(name) ?? []), ...values]);
  const naming = (...sorts) => properties.filter(({ references }) => sorts.includes(references));
  return [
    ...[...choices].map(([name, values]) => valueOf([{ name }], oneOf(values), CONSTANT)),
    valueOf(naming("node"), DOTTED, NODE),
    valueOf(naming("schema", "prompt", "contract"), NAME, TYPE_NAME),
  ];
}

const number = { name: "constant.numeric.bot", match: re`\b\d+(?:\.\d+)?[a-z]*` };

const expression = [
  { name: "string.quoted.single.bot", match: re`'(?:[^'\\]|\\.)*+'` },
  { name: "string.quoted.double.bot", match: re`\\".*?\\"|"${QUOTED_TEXT}"` },
  { name: "support.function.builtin.bot", match: re`${namesOf(LANGUAGE.expression.builtins)}(?=\s*\()` },
  { name: "support.class.namespace.bot", match: re`(?<!\.)${oneOf(LANGUAGE.expression.namespaces)}(?=\.)` },
  { name: CONSTANT, match: oneOf(["true", "false"]) },
  { name: "keyword.operator.expression.bot", match: oneOf(LANGUAGE.expression.keywords) },
  { name: "keyword.operator.bot", match: re`=>|[=!<>]=|&&|\|\||[-+*/%<>!]` },
  number,
  { name: VARIABLE, match: NAME },
];

const namedDeclarations = kindsWhere(({ role }) => role === "declaration");
const keyedBlocks = LANGUAGE.topLevel.filter((name) => LANGUAGE.kinds[name].role === "block");

export const grammar = {
  name: "iterion bot",
  scopeName: "source.bot",
  injections,
  patterns: [
    ...include("#edge", "#prompt", "#tool"),
    region(header(["schema"]), headerScopes(TYPE_NAME), [typedEntry("schema")]),
    ...["vars", "attachments", "contract.ports"].map((kind) => block(kind, [typedEntry(kind)])),
    block("expr", codeProperty(NAME, CODE.expression)),
    { match: header(kindsWhere(({ role }) => role === "node")), captures: headerScopes(NODE) },
    {
      match: re`^(use)[ \t]+(${NAME})(?:[ \t]+(as)[ \t]+(${NAME}))?`,
      captures: captures(DECLARATION, TYPE_NAME, CONTROL, NODE),
    },
    { match: re`^(${oneOf(namedDeclarations)})[ \t]+(${NAME})`, captures: captures(DECLARATION, TYPE_NAME) },
    { match: re`^(${oneOf(["dsl", ...keyedBlocks])})[ \t]*(:)`, captures: captures(DECLARATION, COLON) },
    { match: re`^import\b`, name: "keyword.control.import.bot" },
    ...codeProperties(LANGUAGE.kinds.fallback.properties),
    ...include("#line"),
  ],
  repository: {
    ...stringRules,
    ...tool(),
    prompt,
    edge,
    mapping,
    expression: { patterns: expression },
    heading: { begin: re`(?<=^ |  )#{1,6} `, end: "$", name: "markup.heading.bot" },
    comment: {
      name: "comment.line.number-sign.bot",
      match: "(##?).*",
      captures: captures("punctuation.definition.comment.bot"),
    },
    "block-string": blockString(ANY_KEY, { scope: `${TEMPLATE} string.unquoted.block.bot`, patterns: [] }),
    line: {
      patterns: [
        ...codeProperties(LANGUAGE.kinds.sandbox.properties),
        ...include("#block-string"),
        ...knownValues(),
        { match: keyLine(ANY_KEY), captures: captures(null, KEY, COLON) },
        { match: re`^ *(-)(?=\s)`, captures: captures("punctuation.definition.list.begin.bot") },
        ...include("#value"),
      ],
    },
    value: {
      patterns: [
        ...include("#comment", "#string", "#mapping"),
        { match: re`(?<=\[)[ \t]*(enum|matching)[ \t]*(:)`, captures: captures("storage.modifier.bot", COLON) },
        { match: re`(${NAME})[ \t]*(:)`, captures: captures(KEY, COLON) },
        { name: CONSTANT, match: oneOf(["true", "false", "null"]) },
        number,
        { name: "keyword.operator.assignment.bot", match: "=" },
        // A word is taken whole, so that no rule matches in the middle of one.
        { match: DOTTED },
      ],
    },
  },
};
