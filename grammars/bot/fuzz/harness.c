// A libFuzzer target that drives the scanner through a mock lexer. The input starts with its own length in steps and
// then, for each step, the tokens that are valid. The rest is the text. Any set of tokens is tried, not only those
// that the parser can ask for.

#include "../src/scanner.c"

#include <assert.h>

typedef struct {
  TSLexer lexer;
  const uint8_t *text;
  size_t size, position, end;
  bool is_marked;
} Mock;

// The bytes above 0x7f stand for the characters that the scanner treats apart, and for one that cannot be decoded.
static void look(Mock *mock) {
  static const int32_t WIDE[] = {0xa0, 0xe9, 0x2003, 0x200b, 0x3000, 0xfeff, 0x1f600, -1};
  uint8_t byte = mock->position < mock->size ? mock->text[mock->position] : 0;
  mock->lexer.lookahead = byte < 0x80 ? byte : WIDE[byte % 8];
}

static void mock_advance(TSLexer *lexer, bool is_skipped) {
  (void)is_skipped;
  Mock *mock = (Mock *)lexer;
  assert(mock->position < mock->size);
  mock->position++;
  look(mock);
}

static void mock_mark_end(TSLexer *lexer) {
  Mock *mock = (Mock *)lexer;
  mock->end = mock->position;
  mock->is_marked = true;
}

static bool mock_eof(const TSLexer *lexer) { return ((const Mock *)lexer)->position == ((const Mock *)lexer)->size; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { STEP_BYTES = 3, REPEATS = 400 };
  if (size == 0 || data[0] == 0 || size < 1 + (size_t)data[0] * STEP_BYTES) return 0;
  size_t steps = data[0], head = 1 + steps * STEP_BYTES;
  Mock mock = {{.advance = mock_advance, .mark_end = mock_mark_end, .eof = mock_eof}, .text = data + head, .size = size - head};
  void *scanner = tree_sitter_bot_external_scanner_create();
  char state[TREE_SITTER_SERIALIZATION_BUFFER_SIZE], again[sizeof state];
  unsigned state_size = 0;

  for (size_t step = 0, start = 0; step < REPEATS; step++) {
    const uint8_t *bits = data + 1 + step % steps * STEP_BYTES;
    bool valid[ERROR_SENTINEL + 1];
    for (int token = 0; token <= ERROR_SENTINEL; token++) valid[token] = bits[token / 8] >> token % 8 & 1;
    // The grammar takes a stray character wherever it takes a bracket.
    valid[STRAY_CHARACTER] |= valid[OPEN_BRACKET] || valid[OPEN_BRACE];

    tree_sitter_bot_external_scanner_deserialize(scanner, state, state_size);
    assert(state_size == 0 || tree_sitter_bot_external_scanner_serialize(scanner, again) == state_size);
    assert(state_size == 0 || memcmp(state, again, state_size) == 0);
    mock.position = start;
    mock.is_marked = false;
    look(&mock);

    if (tree_sitter_bot_external_scanner_scan(scanner, &mock.lexer, valid)) {
      // A prompt with no text ends its line.
      assert(valid[mock.lexer.result_symbol] || (valid[PROMPT_TEXT] && mock.lexer.result_symbol == NEWLINE));
      state_size = tree_sitter_bot_external_scanner_serialize(scanner, state);
      start = mock.is_marked ? mock.end : mock.position;
    } else if (start < mock.size) start++; // in place of the generated lexer
  }
  tree_sitter_bot_external_scanner_destroy(scanner);
  return 0;
}
