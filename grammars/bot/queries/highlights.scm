; For Neovim and Helix. No two patterns capture the same node, so their order does not matter.

(comment) @comment

[
  (quoted_string)
  (raw_string)
  (prompt_text)
] @string

(block_string
  (text) @string)

(number) @constant.numeric

[
  "dsl"
  "import"
  "prompt"
  "group"
  "use"
  "workflow"
  "when"
  "not"
  "else"
  "as"
  "foreach"
  "in"
  "guard"
  "sized_by"
  "with"
] @keyword

(_
  kind: _ @keyword)

(constraint
  .
  (name) @keyword)

((loop_clause
  "("
  .
  (name) @keyword)
  (#eq? @keyword "unbounded"))

(declaration
  name: (name) @function)

(prompt
  name: (name) @function)

(group
  name: (name) @function)

(workflow
  name: (name) @function)

(use
  (name) @function)

((edge
  (name) @function)
  (#not-any-of? @function "done" "fail"))

((edge
  (name) @constant.builtin)
  (#any-of? @constant.builtin "done" "fail"))

(loop_clause
  name: (name) @label)

(foreach_clause
  name: (name) @label)

(foreach_clause
  item: (name) @variable.parameter)

(parameters
  (name) @variable.parameter)

(when_clause
  (name) @variable.member)

(_
  key: (name) @variable.member)

([
  (_
    value: (name) @constant.builtin)
  (property
    default: (name) @constant.builtin)
]
  (#any-of? @constant.builtin "true" "false" "null"))

(guard_clause
  (name) @constant.builtin)

((property
  value: (name) @type.builtin)
  (#any-of? @type.builtin "string" "string[]" "bool" "int" "float" "json" "file" "image"))

[
  "->"
  "="
  "|"
] @operator

[
  ":"
  ","
  "-"
] @punctuation.delimiter

[
  "("
  ")"
  "["
  "]"
  "{"
  "}"
] @punctuation.bracket
