/* global grammar, alias, choice, field, optional, prec, repeat, repeat1, seq, token */

// The grammar is total: any line may stop early or end in `unexpected` text, so only a NUL makes an ERROR node, and a
// half-typed line costs that line alone. Whoever reads the tree reports what is missing.
// No token boundary depends on the profile, and any `key: value` is taken.

const KEYED_BLOCKS = ["vars", "presets", "attachments", "secrets"];
const SETTINGS = ["schema", "mcp_server", "cursor", "supervisor", "contract"];
const NODES = "agent judge router human tool compute emit wait await_answers fail subbot".split(" ");

// The engine takes only space and tab. Look-alikes are skipped too, so that the rest of their line is still read.
const SPACE = String.raw` \t\v\f\r\u00a0\u2000-\u200b\u202f\u3000\ufeff`;
const NAME = String.raw`[\p{L}_][\p{L}\p{Nd}_]*`;
const DOT = String.raw`[ \t]*\.[ \t]*`;

/** The parts in order. The line may break off after any of them. */
const partial = ($, first, ...rest) => (rest.length ? seq(first, choice(partial($, ...rest), $._cut)) : first);

module.exports = grammar({
  name: "bot",

  externals: ($) => [
    $._newline,
    $._indent,
    $._dedent,
    $._missing,
    $._map_break,
    $._next_property,
    $._quoted_text,
    $._raw_text,
    $._block_text,
    $.prompt_text,
    "[",
    "{",
    "]",
    "}",
    $._arrow_sign,
    $._stray_character,
    $._rest_of_line,
    $._error_sentinel,
  ],

  extras: ($) => [new RegExp(`[${SPACE}]`), $.comment, $._line_break],

  // Each of these would otherwise be one more node, and one more step, on nearly every line.
  inline: ($) => [$._end, $._keyed_value, $._value, $._string, $._first_name, $._clause],

  word: ($) => $.name,

  rules: {
    source_file: ($) =>
      repeat(
        choice(
          $.profile,
          $.import,
          $.keyed_block,
          $.declaration,
          $.prompt,
          $.group,
          $.use,
          $.workflow,
          alias($._bad_declaration, $.bad_line),
        ),
      ),

    profile: ($) => seq(partial($, "dsl", ":", field("version", $._value)), $._end),
    import: ($) => seq(partial($, "import", field("path", $._value)), $._end),
    keyed_block: ($) => seq(partial($, field("kind", choice(...KEYED_BLOCKS)), ":"), $._end),
    declaration: ($) =>
      seq(partial($, field("kind", choice(...SETTINGS, ...NODES)), field("name", $.name), ":"), $._end),
    workflow: ($) => seq(partial($, "workflow", field("name", $.name), ":"), $._end),
    group: ($) => seq(partial($, "group", seq(field("name", $.name), optional($.parameters)), ":"), $._end),
    parameters: ($) => seq("(", repeat(choice($.name, ",")), choice(")", $._cut)),

    prompt: ($) =>
      seq(
        "prompt",
        optional(seq(field("name", $.name), optional(":"))),
        optional($.unexpected),
        optional($.prompt_text),
        $._newline,
        optional($.body),
      ),

    use: ($) =>
      seq(
        "use",
        choice(
          seq(
            field("group", $.name),
            choice(partial($, "as", seq(field("name", $.name), optional($.with_clause))), $._keyword_cut),
          ),
          $._cut,
        ),
        $._keyword_end,
      ),

    _bad_declaration: ($) => seq($._stray, $._newline, optional($.body)),

    body: ($) =>
      seq(
        $._indent,
        repeat1(choice($.property, $.with_property, $.edge, $.item, alias($._member, $.declaration), $.bad_line)),
        $._dedent,
      ),

    _member: ($) => seq(field("kind", choice(...NODES)), partial($, field("name", $.name), ":"), $._end),
    bad_line: ($) => seq($.unexpected, $._newline, optional($.body)),
    item: ($) => seq("-", optional($._value), $._end),
    with_property: ($) => seq(alias($._whole_with, $.with_clause), $._end),
    _whole_with: ($) => seq("with", alias($._with_map, $.map)),

    property: ($) =>
      seq(
        field("key", choice($._first_name, $._string)),
        choice(
          seq(
            ":",
            field("value", $._keyed_value),
            repeat($.constraint),
            optional(partial($, "=", field("default", $._value))),
            choice($._end, $._next_property),
          ),
          // A string with no colon before it still takes its later lines with it.
          seq(optional(choice(":", $._string)), $._end),
        ),
      ),

    constraint: ($) => partial($, "[", $.name, seq(":", repeat(choice($._string, $.name, $.number, ","))), "]"),

    edge: ($) => seq($._first_name, $._arrow, repeat(choice($._arrow, $._clause)), $._keyword_end),
    _arrow: ($) => partial($, alias($._arrow_sign, "->"), $.name),
    _clause: ($) =>
      choice($.when_clause, "else", $.loop_clause, $.foreach_clause, $.guard_clause, $.sized_by_clause, $.with_clause),

    when_clause: ($) => partial($, "when", choice($.name, partial($, "not", $.name), $._string)),
    loop_clause: ($) => partial($, "as", field("name", $.name), "(", $._cap, ")"),
    _cap: ($) => choice($.number, $._string, seq($.name, optional($.number))),
    guard_clause: ($) => partial($, "guard", ":", $.name),
    sized_by_clause: ($) => partial($, "sized_by", $._string),
    foreach_clause: ($) =>
      partial(
        $,
        seq("as", "foreach"),
        field("name", $.name),
        "(",
        seq(field("item", $.name), choice(partial($, "in", $._string, ")"), $._keyword_cut)),
      ),

    with_clause: ($) => partial($, "with", alias($._with_map, $.map)),
    _with_map: ($) =>
      seq(
        "{",
        repeat(seq(optional($._map_break), choice($.entry, ",", $.unexpected))),
        choice(seq(optional($._map_break), "}"), $._missing),
      ),

    _keyed_value: ($) => choice($._value, $.block_string),
    _value: ($) => choice($.name, $.number, $._string, $.list, $.map),
    list: ($) => seq("[", repeat(choice($._value, ",")), choice("]", $._cut)),
    map: ($) => seq("{", repeat(choice($.entry, ",")), choice("}", $._cut)),
    entry: ($) => partial($, field("key", choice($.name, $._string)), ":", field("value", $._keyed_value)),

    _string: ($) => choice($.quoted_string, $.raw_string),
    quoted_string: ($) => seq('"', alias($._quoted_text, $.text), choice('"', $._missing)),
    raw_string: ($) => seq("`", alias($._raw_text, $.text), choice("`", $._missing)),
    _raw_text: () => token.immediate(prec(1, /[^`]+/)),
    block_string: ($) => seq("|", optional($.unexpected), alias($._block_text, $.text)),

    // Keywords are not reserved. These are the ones that may also start a line of a body.
    _first_name: ($) => choice($.name, alias(choice("with", ...NODES), $.name)),

    _end: ($) => seq(optional($.unexpected), $._newline, optional($.body)),
    _cut: ($) => seq(optional($.unexpected), $._missing),

    // Where a keyword may come, the lexer reads any other word as a name, and not as `unexpected`.
    _keyword_end: ($) => seq(optional($._stray), $._newline, optional($.body)),
    _keyword_cut: ($) => seq(optional($._stray), $._missing),
    _stray: ($) => choice($.unexpected, alias($._stray_word, $.unexpected)),
    _stray_word: ($) => seq($.name, $._rest_of_line),
    unexpected: ($) => seq($._stray_character, $._rest_of_line),

    // One token for `a`, `a.b`, `mcp.repo.*` and `string[]`.
    name: () => new RegExp(String.raw`${NAME}(${DOT}${NAME})*(${DOT}\*|(\[\])+)?`, "u"),
    number: () => new RegExp(String.raw`[0-9]+(\.[0-9]+)?(${NAME})?`, "u"),
    // A token, and not skipped, so that the next line does not start where the empty tokens that end this one stand.
    // Otherwise a reparse of those meets the next line under the wrong scanner state, and gives up on reusing it.
    _line_break: () => /\n[ \r\n]*/,
    // A run of comment lines in column 1 is one node.
    comment: () => /#[^\n]*(\n#[^\n]*)*/,
    _stray_character: () => token(prec(-1, new RegExp(`[^${SPACE}\\n#]`))),
  },
});
