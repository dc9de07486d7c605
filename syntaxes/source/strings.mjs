import { captures, COLON, include, KEY, keyLine, LANGUAGE, oneOf, QUOTED_TEXT, re } from "./patterns.mjs";

// The three forms of string, as plain text and as code, and the references in them.

const OPEN = "punctuation.definition.string.begin.bot";
const CLOSE = "punctuation.definition.string.end.bot";
const delimiter = (scope) => `string.quoted.bot ${scope}`;

/** References are injected wherever this scope is, so they also show inside the rules of another language. */
export const TEMPLATE = "meta.templated.bot";

const SHELL = "meta.embedded.block.shellscript";

export const CODE = {
  shell: { scope: `${TEMPLATE} ${SHELL}`, patterns: include("#first-shell-statement", "source.shell") },
  python: { scope: `${TEMPLATE} meta.embedded.block.python`, patterns: include("source.python") },
  javascript: { scope: `${TEMPLATE} meta.embedded.block.javascript`, patterns: include("source.js") },
  expression: { scope: "meta.embedded.expression.bot", patterns: include("#expression") },
};

// The rules of another language may leave a quote open. Only two things then get out of them: the end of a
// capture, and a `while` that fails. So code is never put straight into a begin/end rule.
const captured = ({ scope, patterns }) => ({ name: scope, patterns });

export const blockString = (key, { scope, patterns }) => ({
  begin: re`${keyLine(key)}(\|)[ \t]*(#.*)?$`,
  beginCaptures: captures(null, KEY, COLON, "keyword.control.block-string.bot", { patterns: include("#comment") }),
  while: re`^(?=\1 |\s*$)`,
  contentName: scope,
  patterns,
});

/** A quoted or raw string of code that follows `lead`, whose groups have the scopes in `leadScopes`. */
export const codeStrings = (lead, leadScopes, code) => [
  {
    match: re`${lead}(")(${QUOTED_TEXT})("|$)`,
    captures: captures(...leadScopes, delimiter(OPEN), captured(code), delimiter(CLOSE)),
  },
  {
    begin: `${lead}(\`)`,
    beginCaptures: captures(...leadScopes, delimiter(OPEN)),
    end: "(`)",
    endCaptures: captures(delimiter(CLOSE)),
    patterns: [
      { match: "([^`]++)(?=`)", captures: captures(captured(code)) },
      { begin: "(?![^`]*+`)", while: "^(?![^`]*+`)", ...captured(code) },
    ],
  },
];

export const codeProperty = (key, code) => [
  blockString(key, code),
  ...codeStrings(keyLine(key), [null, KEY, COLON], code),
];

const delimited = (name, begin, end, patterns) => ({
  name: `${TEMPLATE} ${name}`,
  begin,
  beginCaptures: { 0: { name: OPEN } },
  end,
  endCaptures: { 0: { name: CLOSE } },
  patterns,
});

const inBraces = (inside, ...scopes) => ({
  name: "meta.template.expression.bot",
  match: re`(\{\{)[ \t]*${inside}[ \t]*(\}\})`,
  captures: captures(
    "punctuation.definition.template-expression.begin.bot",
    ...scopes,
    "punctuation.definition.template-expression.end.bot",
  ),
});

const namespaces = oneOf([...LANGUAGE.templates.namespaces.map(({ name }) => name), "params"]);
const AHEAD_OF_REFERENCE = re`(?=\{\{[ \t!]*${namespaces}\.)`;

export const stringRules = {
  string: {
    patterns: [
      delimited("string.quoted.double.bot", '"', re`"|\n`, [
        { name: "constant.character.escape.bot", match: re`\\[\s\S]` },
      ]),
      delimited("string.quoted.other.raw.bot", "`", "`", []),
    ],
  },
  reference: {
    patterns: [
      inBraces(
        re`(!)?[ \t]*(${namespaces})(\.[^{}"\x60\n]*?)`,
        "keyword.control.raw-reference.bot",
        "support.class.namespace.bot",
        "variable.other.reference.bot",
      ),
      inBraces(re`(include)[ \t]+(\\?"[^"\x60\n]*")`, "keyword.control.import.bot", "string.quoted.double.bot"),
      inBraces(re`(\\?"\{\{\\?")`, "constant.character.escape.bot"),
    ],
  },
  // The shell's grammar looks for a statement at the start of a line or after an operator, not after our quote.
  "first-shell-statement": {
    begin: re`(?<=[: \t]")(?=[ \t]*[\w./])`,
    end: re`(?=[;&|)])|$`,
    patterns: include("source.shell#typical_statements"),
  },
};

export const injections = {
  [`L:${TEMPLATE}`]: { patterns: include("#reference") },

  // JavaScript's grammar opens an object literal from the space before its brace.
  "L:meta.embedded.block.javascript": { patterns: [{ match: re`[ \t]+${AHEAD_OF_REFERENCE}` }] },

  // The shell's grammar takes a word or a comment in one match, and would take a reference in it too.
  [`L:${SHELL} meta.argument.shell - string.quoted, L:${SHELL} meta.statement.command.name.shell - string.quoted`]: {
    patterns: [{ name: "string.unquoted.argument.shell", match: re`[^\s"'\x60$\\;&|<>()]+?${AHEAD_OF_REFERENCE}` }],
  },
  [`L:${SHELL} - string - comment`]: {
    patterns: [
      {
        match: re`(?:^|[ \t]++)(#.*?${AHEAD_OF_REFERENCE}.*)`,
        captures: captures({ name: "comment.line.number-sign.shell", patterns: include("#reference") }),
      },
      // The indentation of a block string is not part of the script, so it may stand before the terminator.
      {
        begin: re`(?<!<)(<<-?)[ \t]*(\\?["']?)([A-Za-z_]\w*)\2(?![^(]*\)\))(.*)`,
        beginCaptures: captures("keyword.operator.heredoc.shell", null, "keyword.control.heredoc-token.shell", {
          patterns: include("source.shell"),
        }),
        end: re`^\s*(\3)$`,
        endCaptures: captures("keyword.control.heredoc-token.shell"),
        contentName: "string.unquoted.heredoc.shell",
      },
    ],
  },
};
