; For Neovim and Helix. The text is shown as written, so escapes in a quoted string are not decoded.

; An agent's or a server's `command` names a program, and is not shell text.
(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content)))
  (#any-of? @_key "command" "postcondition")
  (#set! injection.language "bash"))

(property
  key: (name) @_key
  value: (_
    (text) @injection.content)
  (#eq? @_key "post_create")
  (#set! injection.language "bash"))

; A script with no `language:` is for sh.
(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content))) @_body
  (#eq? @_key "script")
  (#not-match? @_body " language *:")
  (#set! injection.language "bash"))

; `language:` may come before or after `script:`, so each language has two patterns.
(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_language_key
      value: [
        (name) @_language
        (quoted_string
          (text) @_language)
      ])
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content)))
  (#eq? @_key "script")
  (#eq? @_language_key "language")
  (#any-of? @_language "sh" "bash")
  (#set! injection.language "bash"))

(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content))
    (property
      key: (name) @_language_key
      value: [
        (name) @_language
        (quoted_string
          (text) @_language)
      ]))
  (#eq? @_key "script")
  (#eq? @_language_key "language")
  (#any-of? @_language "sh" "bash")
  (#set! injection.language "bash"))

(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_language_key
      value: [
        (name) @_language
        (quoted_string
          (text) @_language)
      ])
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content)))
  (#eq? @_key "script")
  (#eq? @_language_key "language")
  (#any-of? @_language "py" "python" "python3")
  (#set! injection.language "python"))

(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content))
    (property
      key: (name) @_language_key
      value: [
        (name) @_language
        (quoted_string
          (text) @_language)
      ]))
  (#eq? @_key "script")
  (#eq? @_language_key "language")
  (#any-of? @_language "py" "python" "python3")
  (#set! injection.language "python"))

(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_language_key
      value: [
        (name) @_language
        (quoted_string
          (text) @_language)
      ])
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content)))
  (#eq? @_key "script")
  (#eq? @_language_key "language")
  (#any-of? @_language "js" "node")
  (#set! injection.language "javascript"))

(declaration
  kind: "tool"
  (body
    (property
      key: (name) @_key
      value: (_
        (text) @injection.content))
    (property
      key: (name) @_language_key
      value: [
        (name) @_language
        (quoted_string
          (text) @_language)
      ]))
  (#eq? @_key "script")
  (#eq? @_language_key "language")
  (#any-of? @_language "js" "node")
  (#set! injection.language "javascript"))
