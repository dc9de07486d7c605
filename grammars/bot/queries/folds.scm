[
  (keyed_block)
  (declaration)
  (prompt)
  (group)
  (use)
  (workflow)
  (property)
  (with_property)
  (edge)
  (comment)
] @fold
