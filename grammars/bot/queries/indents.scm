; Each editor skips the other's captures: `indent.*` are Neovim's, and `indent`, `outdent`, `extend` and `opaque` Helix's.

[
  (keyed_block)
  (declaration)
  (prompt)
  (group)
  (workflow)
] @indent.begin @indent @extend

(property
  !value) @indent.begin @indent @extend

(property
  value: (block_string)) @indent.begin @indent @extend

(with_clause) @indent.begin @indent

(with_clause
  (map
    "}" @indent.branch @indent.end @outdent))

; White space in these is part of the value.
[
  (raw_string)
  (text)
  (prompt_text)
] @indent.auto @opaque
