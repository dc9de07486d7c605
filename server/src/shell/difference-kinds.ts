/** What bash does, what dash does, and how to write it for both. */
type Kind = readonly [bash: string, dash: string, portable: string];

const REJECTS = "dash stops with a syntax error.";
const BAD_SUBSTITUTION = 'dash exits with "Bad substitution".';

export const DIFFERENCE_KINDS = {
  "brace-expansion": [
    "bash expands the braces into several words.",
    "dash keeps the braces as text.",
    "List the words, or put them in single quotes to keep the braces.",
  ],
  "json-braces": [
    "bash splits this JSON into several words, without its braces and quotes.",
    "dash keeps one word, but removes the quotes.",
    "Put the JSON in single quotes.",
  ],
  "ansi-c-quote": [
    "bash turns the escapes into characters.",
    "dash keeps the $ and the backslashes.",
    "Write the character itself, or use printf.",
  ],
  "ansi-c-apostrophe": [
    "bash reads \\' as an apostrophe.",
    "dash ends the string at \\', and misreads what follows.",
    "Use double quotes, or '\\''.",
  ],
  "locale-quote": ["bash drops the $.", "dash keeps the $.", "Remove the $."],
  "argument-tilde": ["bash expands the ~ to the home folder.", "dash keeps the ~.", 'Write "$HOME".'],
  "redirect-both": [
    "bash redirects both output and errors.",
    "dash runs the command in the background, unredirected, and reports success.",
    "Write >file 2>&1.",
  ],
  "duplicate-to-file": [
    "bash redirects both output and errors to the file.",
    'dash exits with "Bad fd number".',
    "Write >file 2>&1.",
  ],
  "wide-descriptor": [
    "bash takes this for a file descriptor.",
    "dash passes it as an argument, and applies the redirection to the usual descriptor.",
    "Use a descriptor from 0 to 9.",
  ],
  "caret-negation": [
    "bash reads [^…] as any other character.",
    "dash reads the ^ as one more member of the set.",
    "Write [!…].",
  ],
  "character-count": [
    "In a UTF-8 locale, bash counts characters.",
    "dash counts bytes.",
    "Do not count or match single characters of text outside ASCII.",
  ],
  "prefix-increment": [
    "bash changes the variable.",
    "dash reads two signs, and leaves the variable as it is.",
    "Write x+=1 or x-=1.",
  ],
  "special-assignment": [
    "bash sets the variable for this command only.",
    "dash keeps the variable afterwards.",
    "Assign in a command of its own.",
  ],
  "bash-variable": [
    "bash sets this variable itself.",
    "dash leaves it unset.",
    "Ask a program: awk for a random number, id -u for the user, date +%s for the time.",
  ],
  "read-file": ["bash gives the content of the file.", "dash gives nothing.", "Write $(cat file)."],
  "errexit-substitution": [
    "bash turns set -e off inside $( ), and goes on after a failure.",
    "dash leaves the substitution at the first failure.",
    "Join the commands with &&.",
  ],
  "echo-escape": [
    "bash prints the backslash as it is.",
    "dash turns the escape into a character.",
    "Write printf '%s\\n' ….",
  ],
  "echo-option": ["bash takes this for an option.", "dash prints it.", "Write printf '%b\\n' …."],
  "printf-escape": [
    "bash turns the escape into a character.",
    "dash keeps the backslash.",
    "Use an octal escape such as \\101, or the character itself.",
  ],
  "bare-local": ["bash starts the local variable unset.", "dash starts it with the outer value.", "Write local name=."],
  "stray-local": [
    "Outside a function, bash reports an error and goes on.",
    "Outside a function, dash exits.",
    "Leave out local.",
  ],
  "stray-return": [
    "Outside a function, bash reports an error and goes on.",
    "Outside a function, dash ends the script.",
    "Write exit.",
  ],
  "argument-list": [
    "bash works on the arguments one by one.",
    "dash works on them all as one text.",
    "Loop over the arguments, or count them with $#.",
  ],
  "arithmetic-variable": [
    "bash evaluates the variable's text as an expression.",
    'dash exits with "Illegal number".',
    "Give the variable a number, or write $name.",
  ],
  "double-bracket": [
    "bash evaluates the test.",
    "dash finds no command [[ (status 127); < and > redirect, and ( is a syntax error.",
    "Use [ ] or case.",
  ],
  "test-equals": ["bash compares the two texts.", "dash reports an unexpected operator, with status 2.", "Write =."],
  "test-operator": [
    "bash makes the test.",
    "dash reports an unexpected operator, with status 2.",
    'Write [ -n "${name+set}" ].',
  ],
  "arithmetic-command": [
    "bash evaluates the arithmetic.",
    "dash runs the text as a command in two subshells.",
    "Write x=$((…)), or [ $((…)) -ne 0 ].",
  ],
  "old-arithmetic": ["bash evaluates the arithmetic.", "dash keeps it as text.", "Write $((…))."],
  append: ["bash appends to the variable.", "dash sees no assignment here, and reports an error.", 'Write x="${x}…".'],
  "element-assignment": [
    "bash sets an element of an array.",
    "dash sees no assignment here, and reports an error.",
    "Use separate variables, or set --.",
  ],
  source: ["bash runs the file.", "dash finds no command source (status 127), and goes on.", "Write . file."],
  "bash-builtin": [
    "bash has this built in.",
    "dash finds no such command (status 127), and goes on.",
    "Use plain assignments, $((…)), set and read.",
  ],
  "bash-keyword": [
    "bash reads this as a keyword.",
    "dash looks for a program of this name.",
    "Leave it out, or call a program by its path.",
  ],
  "printf-extension": [
    "bash supports this.",
    "dash reports an error, with status 2.",
    "Quote the value yourself, or capture with $(printf …).",
  ],
  "read-option": ["bash reads the input.", "dash reads nothing, with status 2.", "Write IFS= read -r name."],
  "trap-condition": [
    "bash sets the trap.",
    'dash reports a "bad trap", and goes on without it.',
    "Use EXIT, or a signal's name without SIG.",
  ],
  pipefail: [
    "bash makes a pipeline fail when any of its commands does.",
    "dash exits with status 2, even with || true.",
    "Write (set -o pipefail) 2>/dev/null && set -o pipefail.",
  ],
  "set-option": ["bash sets the option.", "dash exits with status 2.", "Leave the option out."],
  "replace-expansion": ["bash replaces the text that matches.", BAD_SUBSTITUTION, "Use ${x#…} and ${x%…}, or sed."],
  "slice-expansion": ["bash takes a part of the value.", BAD_SUBSTITUTION, "Use ${x#…} and ${x%…}, or cut."],
  "case-expansion": ["bash changes the case of the value.", BAD_SUBSTITUTION, "Use tr."],
  "indirect-expansion": ["bash looks up a name or lists names.", BAD_SUBSTITUTION, "Use case, or printenv."],
  "transform-expansion": ["bash transforms the value.", BAD_SUBSTITUTION, "Use sed, tr or printf."],
  "array-expansion": ["bash reads from an array.", BAD_SUBSTITUTION, 'Use set -- and "$@".'],
  "arithmetic-extension": [
    "bash evaluates it.",
    "dash exits with an arithmetic error.",
    "Use * for **, x+=1 for x++, and plain unquoted numbers.",
  ],
  "declare-option": ["bash takes the option.", "dash exits with an error.", "Leave the option out."],
  "shift-too-far": [
    "With too few arguments, bash fails and goes on.",
    "With too few arguments, dash exits.",
    "Test $# first.",
  ],
  "missing-file": [
    "If the file is missing, bash fails and goes on.",
    "If the file is missing, dash exits.",
    "Test the file with [ -f … ] first.",
  ],
  "division-by-zero": ["bash drops the rest of the line, and runs the next.", "dash exits.", "Test the divisor first."],
  array: ["bash makes an array.", REJECTS, "Write set -- a b."],
  "here-string": ["bash feeds the text to the command.", REJECTS, "Write printf '%s\\n' … | command."],
  "process-substitution": ["bash passes the command as a file.", REJECTS, "Use a pipe, or a temporary file."],
  "pipe-both": ["bash pipes both output and errors.", REJECTS, "Write 2>&1 |."],
  "function-keyword": ["bash defines a function.", REJECTS, "Write name() { …; }."],
  "function-name": [
    "bash defines a function.",
    REJECTS,
    "Use a name of letters, digits and _ that no special builtin has.",
  ],
  "arithmetic-for": ["bash runs a counting loop.", REJECTS, "Use while, with i=$((i+1))."],
  "case-fallthrough": ["bash goes on to the next branch.", REJECTS, "Use if, or end the branch with ;;."],
  select: ["bash shows a menu.", REJECTS, "Use while and read."],
  "loop-name": ["bash skips the loop with an error.", REJECTS, "Use a name of letters, digits and _."],
  "loop-braces": ["bash takes the braces for do and done.", REJECTS, "Write do … done."],
  negation: ["bash negates the status.", REJECTS, "Write one ! before a command."],
  "tight-subshell": ["bash runs a subshell.", REJECTS, "Write $( (…) ), with a space."],
  "default-apostrophe": [
    "bash takes the apostrophe for the start of a quote.",
    "dash keeps it as text.",
    "Put the default in a variable first.",
  ],
  "function-body": ["bash stops with a syntax error.", "dash defines a function.", "Put the body in { …; }."],
} as const satisfies Record<string, Kind>;

export type DifferenceId = keyof typeof DIFFERENCE_KINDS;
