// Line ends, indentation and the text of strings and prompts. See grammar.js for how the tokens are used.
//
// The tokens that give structure are empty and sit right after the last token of their line, so that a node ends
// where its code ends. NEWLINE looks ahead to the next line of code; INDENT and DEDENT follow from what it saw.

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

#include <stddef.h>
#include <string.h>

enum Token {
  NEWLINE,
  INDENT,
  DEDENT,
  MISSING,
  MAP_BREAK,
  NEXT_PROPERTY,
  QUOTED_TEXT,
  RAW_TEXT,
  BLOCK_TEXT,
  PROMPT_TEXT,
  OPEN_BRACKET,
  OPEN_BRACE,
  CLOSE_BRACKET,
  CLOSE_BRACE,
  ARROW,
  STRAY_CHARACTER,
  REST_OF_LINE,
  ERROR_SENTINEL,
};

// These three are also in server/src/syntax/limits.ts and white-space.ts.
#define MAX_LEVELS 99
#define MAX_BRACKETS 64
#define TAB_WIDTH 2

#define WORD_SIZE 16

typedef struct {
  uint16_t line_width; // of the line of code after the last NEWLINE
  uint8_t brackets;    // open on this line
  uint8_t levels;
  uint16_t widths[MAX_LEVELS];
} Scanner;

// What a line looks like from its first words. Only recovery from an error depends on it.
typedef enum {
  HEADER,       // tool a:
  LOOSE_HEADER, // tool, or tol a:
  EDGE,         // a -> …
  LITERAL_PAIR, // a: "…"
  OTHER_PAIR,   // a: b
  BARE_KEY,     // a:
  MAP_PART,     // } or ,
  OTHER,
} Shape;

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static void skip(TSLexer *lexer) { lexer->advance(lexer, true); }

static bool accept(TSLexer *lexer, enum Token token) {
  lexer->result_symbol = token;
  return true;
}

static bool is_indentation(int32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f ||
         c == 0x3000 || c == 0xfeff;
}

static bool is_space(int32_t c) { return c == '\r' || is_indentation(c); }

static bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }

static bool is_word(int32_t c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '.' ||
         (c > 0x7f && !is_space(c));
}

static bool is_one_of(int32_t c, const char *characters) {
  return c > 0 && c < 0x80 && memchr(characters, c, strlen(characters));
}

// The call crosses into the runtime, so it is made only where the answer can be yes.
static bool at_end(TSLexer *lexer) { return lexer->lookahead == 0 && lexer->eof(lexer); }

static bool at_line_end(TSLexer *lexer) { return lexer->lookahead == '\n' || at_end(lexer); }

static bool at_code_end(TSLexer *lexer) { return lexer->lookahead == '#' || at_line_end(lexer); }

static void pass_spaces(TSLexer *lexer) {
  while (is_space(lexer->lookahead)) advance(lexer);
}

static uint32_t pass_indentation(TSLexer *lexer, uint32_t limit) {
  uint32_t width = 0;
  for (; width < limit && is_indentation(lexer->lookahead); advance(lexer)) {
    width += lexer->lookahead == '\t' ? TAB_WIDTH : 1;
  }
  return width;
}

// Reads a word with a space on each side, ready for `is_listed`. A long one is cut.
static bool read_word(TSLexer *lexer, char word[WORD_SIZE + 3]) {
  unsigned length = 0;
  word[length++] = ' ';
  for (; is_word(lexer->lookahead); advance(lexer)) {
    if (length <= WORD_SIZE) word[length++] = lexer->lookahead < 0x80 ? (char)lexer->lookahead : '?';
  }
  word[length++] = ' ';
  word[length] = 0;
  pass_spaces(lexer);
  return length > 2;
}

static bool is_listed(const char *word, const char *list) {
  size_t length = strlen(word);
  for (; *list; list++) {
    if (*list == ' ' && list[1] == word[1] && strncmp(list, word, length) == 0) return true;
  }
  return false;
}

static Shape shape_after_colon(TSLexer *lexer, const char *key) {
  pass_spaces(lexer);
  if (is_listed(key, " dsl ")) return LOOSE_HEADER;
  if (at_code_end(lexer)) return is_listed(key, " vars presets attachments secrets ") ? HEADER : BARE_KEY;
  if (is_digit(lexer->lookahead) || is_one_of(lexer->lookahead, "\"`|")) return LITERAL_PAIR;
  char value[WORD_SIZE + 3];
  return read_word(lexer, value) && is_listed(value, " true false ") ? LITERAL_PAIR : OTHER_PAIR;
}

// Never passes a line end or a backtick.
static Shape read_shape(TSLexer *lexer) {
  if (is_one_of(lexer->lookahead, "},")) return MAP_PART;
  char first[WORD_SIZE + 3], other[WORD_SIZE + 3];
  if (!read_word(lexer, first)) return OTHER;
  if (lexer->lookahead == '-') {
    advance(lexer);
    return lexer->lookahead == '>' ? EDGE : OTHER;
  }
  if (lexer->lookahead == ':') {
    advance(lexer);
    return shape_after_colon(lexer, first);
  }
  bool keyword = is_listed(first, " agent judge router human tool compute emit wait await_answers fail subbot schema"
                                  " prompt mcp_server cursor supervisor contract group use workflow ");
  if (read_word(lexer, other)) {
    if (lexer->lookahead == ':') return keyword ? HEADER : LOOSE_HEADER;
    if (is_listed(first, " group ") && lexer->lookahead == '(') return HEADER;
    if (is_listed(first, " use ") && read_word(lexer, other) && is_listed(other, " as ")) return HEADER;
  }
  return keyword || is_listed(first, " import dsl vars presets attachments secrets ") ? LOOSE_HEADER : OTHER;
}

static uint16_t open_width(const Scanner *scanner, unsigned levels) { return levels ? scanner->widths[levels - 1] : 0; }

typedef struct {
  bool exists;
  bool after_blank;
  uint16_t width;
} CodeLine;

// From the end of one line's code to the first token of the next.
static CodeLine find_next_code(TSLexer *lexer) {
  CodeLine line = {0};
  for (;;) {
    while (!at_line_end(lexer)) advance(lexer);
    if (at_end(lexer)) return line;
    advance(lexer);
    uint32_t width = pass_indentation(lexer, UINT16_MAX - TAB_WIDTH);
    pass_spaces(lexer);
    if (!at_code_end(lexer)) return (CodeLine){true, line.after_blank, (uint16_t)width};
    if (lexer->lookahead != '#') line.after_blank = true;
  }
}

// A line in column 1 that cannot be a declaration stays in the open block, and so do the lines after it.
static uint16_t width_in_effect(const Scanner *scanner, TSLexer *lexer, CodeLine line) {
  if (!line.exists || line.width > 0 || scanner->levels == 0) return line.width;
  Shape shape = read_shape(lexer);
  if (shape == EDGE) return scanner->widths[0];
  bool is_pair = shape == LITERAL_PAIR || shape == OTHER_PAIR;
  bool leaves = shape == HEADER || shape == LOOSE_HEADER || (line.after_blank && !is_pair);
  return leaves ? 0 : open_width(scanner, scanner->levels);
}

static bool accept_newline(Scanner *scanner, TSLexer *lexer, CodeLine next) {
  scanner->line_width = width_in_effect(scanner, lexer, next);
  scanner->brackets = 0;
  return accept(lexer, NEWLINE);
}

// A `with {` that is never closed ends before the first line that cannot be one of its entries.
static bool continues_map(const Scanner *scanner, TSLexer *lexer) {
  CodeLine line = find_next_code(lexer);
  if (!line.exists) return false;
  Shape shape = read_shape(lexer);
  return shape == MAP_PART || shape == LITERAL_PAIR || (shape != EDGE && line.width > scanner->line_width);
}

// Takes the rest of a line into the token, without its CRLF or LF.
static void take_line(TSLexer *lexer) {
  while (!at_line_end(lexer)) {
    bool is_return = lexer->lookahead == '\r';
    if (is_return) lexer->mark_end(lexer);
    advance(lexer);
    if (is_return && lexer->lookahead == '\n') return;
  }
  lexer->mark_end(lexer);
}

// A backslash carries the string over a line end. One that is never closed still ends with its first line.
static bool scan_quoted_text(TSLexer *lexer) {
  bool is_carried = false;
  while (lexer->lookahead != '"' && !at_line_end(lexer)) {
    bool is_escape = lexer->lookahead == '\\';
    advance(lexer);
    if (!is_escape || at_end(lexer)) continue;
    if (lexer->lookahead == '\r') {
      advance(lexer);
      if (lexer->lookahead != '\n') continue;
    }
    if (lexer->lookahead == '\n' && !is_carried) lexer->mark_end(lexer);
    is_carried |= lexer->lookahead == '\n';
    if (!at_end(lexer)) advance(lexer);
  }
  if (!is_carried || lexer->lookahead == '"') lexer->mark_end(lexer);
  return accept(lexer, QUOTED_TEXT);
}

// Whether what follows a backtick could follow a string in a valid file.
static bool can_follow_string(TSLexer *lexer) {
  pass_spaces(lexer);
  if (at_code_end(lexer) || is_one_of(lexer->lookahead, ",]}):")) return true;
  char word[WORD_SIZE + 3];
  if (!read_word(lexer, word)) return false;
  return lexer->lookahead == ':' || is_listed(word, " when else as with sized_by ");
}

// A string whose closing backtick is not typed yet would run to the next backtick, and turn the rest of the file
// inside out. So if it passes a line that looks like code, and then ends where no string can, it stops before that line.
static bool scan_raw_text(const Scanner *scanner, TSLexer *lexer) {
  bool passed_code = false, passed_header = false, opens_value = false;
  while (lexer->lookahead != '`' && !at_end(lexer)) {
    if (lexer->lookahead != '\n') {
      advance(lexer);
      continue;
    }
    if (!passed_code) lexer->mark_end(lexer);
    advance(lexer);
    uint32_t width = pass_indentation(lexer, UINT16_MAX);
    Shape shape = read_shape(lexer);
    bool is_sibling = width > 0 && width <= scanner->line_width;
    passed_header |= width == 0 && shape == HEADER;
    passed_code |= passed_header || (is_sibling && (shape == EDGE || shape == LITERAL_PAIR || shape == OTHER_PAIR));
    opens_value = shape == LITERAL_PAIR && lexer->lookahead == '`';
  }
  if (!passed_code) {
    lexer->mark_end(lexer);
    return accept(lexer, RAW_TEXT);
  }
  if (at_end(lexer) || (passed_header && opens_value)) return accept(lexer, RAW_TEXT);
  advance(lexer);
  // The token cannot end behind the lexer, so a string that proves closed is left to the rule in grammar.js.
  return !can_follow_string(lexer) && accept(lexer, RAW_TEXT);
}

// From a line end, skips the lines that are blank. The token starts with the line after them.
// Gives the width that the lines of a text starting there must have.
static uint32_t start_text(TSLexer *lexer) {
  for (;;) {
    if (at_end(lexer)) return 0;
    skip(lexer);
    uint32_t width = 0;
    for (; lexer->lookahead == ' '; width++) advance(lexer);
    if (lexer->lookahead == '\r') advance(lexer);
    if (!at_line_end(lexer)) return width > 0 ? width : pass_indentation(lexer, UINT16_MAX);
  }
}

// Takes a text's first line, and each later one that is indented as far. A block's value holds its last blank lines.
static void take_text(TSLexer *lexer, uint32_t width, bool keeps_blank_lines) {
  for (take_line(lexer); !at_end(lexer);) {
    advance(lexer);
    bool is_inside = pass_indentation(lexer, width) >= width;
    if (width == 0 && is_word(lexer->lookahead)) {
      if (read_shape(lexer) == HEADER) return;
      take_line(lexer);
      continue;
    }
    while (lexer->lookahead == ' ') advance(lexer);
    bool is_blank = lexer->lookahead == '\r' || at_line_end(lexer);
    if (!is_blank && !is_inside) return;
    if (is_blank && !keeps_blank_lines) {
      if (lexer->lookahead == '\r') advance(lexer);
      if (at_line_end(lexer)) continue;
    }
    take_line(lexer);
  }
}

// For the engine, a block whose first line is in column 1 is the rest of the file. Here it ends before the next header.
static bool scan_block_text(TSLexer *lexer) {
  uint32_t width = start_text(lexer);
  if (width > 0 || (!at_end(lexer) && read_shape(lexer) != HEADER)) take_text(lexer, width, true);
  return accept(lexer, BLOCK_TEXT);
}

static bool scan_prompt_text(Scanner *scanner, TSLexer *lexer) {
  uint32_t width = start_text(lexer);
  if (width > 0) {
    take_text(lexer, width, false);
    return accept(lexer, PROMPT_TEXT);
  }
  return lexer->lookahead != '#' && accept_newline(scanner, lexer, (CodeLine){0});
}

static bool scan_line_end(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  if (valid[BLOCK_TEXT]) return lexer->lookahead != '#' && scan_block_text(lexer);
  if (valid[PROMPT_TEXT]) return lexer->lookahead != '#' && scan_prompt_text(scanner, lexer);
  if (valid[NEWLINE]) return accept_newline(scanner, lexer, find_next_code(lexer));
  if (valid[MAP_BREAK] && continues_map(scanner, lexer)) {
    scanner->brackets = 1;
    return accept(lexer, MAP_BREAK);
  }
  return valid[MISSING] && accept(lexer, MISSING);
}

// Brackets are counted so that no line makes a deep tree.
static bool scan_bracket(Scanner *scanner, TSLexer *lexer, enum Token token) {
  bool opens = token == OPEN_BRACKET || token == OPEN_BRACE;
  advance(lexer);
  lexer->mark_end(lexer);
  if (opens && scanner->brackets >= MAX_BRACKETS) return accept(lexer, STRAY_CHARACTER);
  if (opens) scanner->brackets++;
  else if (scanner->brackets > 0) scanner->brackets--;
  return accept(lexer, token);
}

// The generated lexer shares its states, and so would give an arrow even where none may stand.
static bool scan_arrow(TSLexer *lexer) {
  advance(lexer);
  if (lexer->lookahead != '>') return false;
  advance(lexer);
  lexer->mark_end(lexer);
  return accept(lexer, ARROW);
}

static bool starts_property(TSLexer *lexer) {
  char key[WORD_SIZE + 3];
  return !is_digit(lexer->lookahead) && lexer->lookahead != '.' && read_word(lexer, key) && lexer->lookahead == ':';
}

bool tree_sitter_bot_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  if (valid[ERROR_SENTINEL]) return false;
  if (valid[QUOTED_TEXT]) return scan_quoted_text(lexer);
  if (valid[RAW_TEXT]) return scan_raw_text(scanner, lexer);
  if (valid[REST_OF_LINE]) {
    take_line(lexer);
    return accept(lexer, REST_OF_LINE);
  }

  lexer->mark_end(lexer);
  // A line between two open levels stays in the inner one.
  if (valid[DEDENT] && scanner->levels > 0 && scanner->line_width <= open_width(scanner, scanner->levels - 1)) {
    scanner->levels--;
    return accept(lexer, DEDENT);
  }
  if (valid[INDENT] && scanner->levels < MAX_LEVELS && scanner->line_width > open_width(scanner, scanner->levels)) {
    scanner->widths[scanner->levels++] = scanner->line_width;
    return accept(lexer, INDENT);
  }

  while (is_space(lexer->lookahead)) skip(lexer);
  if (at_code_end(lexer)) return scan_line_end(scanner, lexer, valid);
  for (enum Token token = OPEN_BRACKET; token <= CLOSE_BRACE; token++) {
    if (valid[token] && lexer->lookahead == "[{]}"[token - OPEN_BRACKET]) return scan_bracket(scanner, lexer, token);
  }
  if (lexer->lookahead == '-') return valid[ARROW] && scan_arrow(lexer);
  return valid[NEXT_PROPERTY] && starts_property(lexer) && accept(lexer, NEXT_PROPERTY);
}

unsigned tree_sitter_bot_external_scanner_serialize(void *payload, char *buffer) {
  const Scanner *scanner = payload;
  // Between declarations the state must equal that at the start of the file, or an edit above the first costs them all.
  if (scanner->levels == 0 && scanner->line_width == 0 && scanner->brackets == 0) return 0;
  unsigned size = offsetof(Scanner, widths) + scanner->levels * sizeof(uint16_t);
  memcpy(buffer, scanner, size);
  return size;
}

void tree_sitter_bot_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  if (length > 0) memcpy(payload, buffer, length);
  else memset(payload, 0, offsetof(Scanner, widths));
}

void *tree_sitter_bot_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_bot_external_scanner_destroy(void *payload) { ts_free(payload); }
