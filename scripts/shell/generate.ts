import { WordGenerator } from "./generate-words";
import { Random } from "./random";

/**
 * A harmless script: it calls only builtins, its own functions and the stubs, redirects to no file but `/dev/null`,
 * and always ends. `probe` records its arguments, and `oracle STATUS TEXT` prints the text and gives the status.
 */
export function generateScript(seed: number): string {
  const random = new Random(seed);
  return new ScriptGenerator(random, random.chance(50), random.chance(40)).script();
}

class ScriptGenerator extends WordGenerator {
  private loops = 0;
  /** A function is named only after its body is made, so none can call itself. */
  private readonly functions: string[] = [];
  private inFunction = false;
  private inSubstitution = false;

  script(): string {
    const { random } = this;
    const setup = random.some(0, 3, () => random.pick(this.assignment, this.setting, this.definition), "\n");
    const body = random.some(1, 3, this.statement, random.pick("; ", "\n"));
    return `${setup}\n${body}\nprobe $? "\${x-}" "\${y-}" "\${i-}"`;
  }

  private probe = (): string => `probe ${this.words()}`;

  private list = (): string => this.random.some(1, 2, this.statement, "; ");

  private statement = (): string => {
    const { probe, condition, list, random } = this;
    if (this.depth > 2) return random.pick(probe, this.assignment, this.jump, "probe $?", "false");
    return this.choose([
      probe,
      probe,
      probe,
      this.assignment,
      this.setting,
      this.jump,
      this.loop,
      this.reading,
      this.caseCommand,
      condition,
      () => `${condition()} ${random.word("&& ||")} ${this.statement()}`,
      () =>
        `if ${condition()}; then ${list()}; ${random.pick(
          "",
          () => `else ${list()}; `,
          () => `elif ${condition()}; then ${list()}; `,
        )}fi`,
      () => random.pick(`( ${list()} )`, () => `{ ${list()}; }${random.pick("", " >/dev/null", " 2>&1")}`),
      this.capture,
      this.plumbing,
      () => `probe "$( ${this.output()})"`,
      () => `${random.pick("", "", "x=p ")}${random.pick(...this.functions, "command probe")} ${this.words()}`,
      () => `${this.functions.at(-1) ?? "probe"} ${this.word()}`,
      () =>
        `${random.pick("", "y=p ")}eval '${random.pick(probe, this.assignment, this.jump).replaceAll("'", "'\\''")}'`,
      () => `${this.variable()}=${this.word()} ${probe()}${random.pick("", " 2>/dev/null", " </dev/null")}`,
    ]);
  };

  private capture = (): string => {
    const outer = this.inSubstitution;
    this.inSubstitution = true;
    const text = `${this.variable()}=$( ${this.list()}; ${this.output()})`;
    this.inSubstitution = outer;
    return text;
  };

  private plumbing = (): string => {
    const { random } = this;
    const redirection = () => random.word(">&2 2>&1 >/dev/null 2>/dev/null 1>&1 4>&1 >&4 </dev/null >>/dev/null");
    return this.choose(
      [
        () => `x=$({ ${this.output()} ${redirection()}; echo b ${redirection()}; } ${redirection()} ${redirection()})`,
        () => `x=$(exec ${redirection()}; ${this.output()})`,
        () => `x=$(${this.output()} | { read -r y; echo "[$y]"; read z; echo "$?$z"; })`,
        () => `{ ${this.probe()} & wait; }`,
        () => `(exec ${this.probe()}; probe never)`,
        () => `command ${random.pick("shift 9", "export x=$S", "eval 'y=1'", "echo a", ". /dev/null")}`,
        () => `$E ${random.word('probe $U"probe" ${U:-probe}')} ${this.word()}`,
      ],
      [
        () => `{ ${this.probe()} 10>/dev/null; }`,
        "{ false &>/dev/null && probe ran; wait; }",
        "x=$(echo a |& { read y; echo $y; })",
        "builtin echo a",
        "source /dev/null",
      ],
    );
  };

  private assignment = (): string => {
    const { random, variable, word, words } = this;
    return this.choose(
      [
        () => `${variable()}=${word()}`,
        () => `${variable()}=${word()}`,
        () =>
          `${random.word(this.inFunction ? "local local export" : "export export export readonly")} ${variable()}=${word()}`,
        () => `${random.word(this.inFunction ? "local unset" : "unset export")} ${variable()}`,
        () => `set -- ${words()}`,
        () => `i=$((${this.arithmetic()}))`,
      ],
      [
        () => `${variable()}+=${word()}`,
        () => `list${random.word("= = +=")}(${words()})`,
        () => `list[${random.word("0 1 5 i+1")}]=${word()}`,
        () => `declare ${random.word("-l -u -r -x --")} ${variable()}=${word()}`,
        () => `printf -v ${variable()} ${this.format()}`,
        () =>
          random.pick(
            "declare -A map=([a]=1 [b]='2 3')",
            "declare -i i=2+3",
            "ref=P",
            "unset 'list[0]'",
            "let i+=2",
            "declare -n ref=y",
            "map[$N]=v",
            "list=([2]=a b)",
            "declare -a list",
          ),
      ],
    );
  };

  private setting = (): string =>
    this.choose(
      [
        () => `set ${this.random.word("-e -e -u -f +e -eu")}`,
        () => `IFS=${this.random.pick(":", ",", "', '", "", "'\n'")}`,
        () => `trap ${this.random.pick("'probe trap $?'", "'probe $x; exit 4'", "-")} EXIT`,
        () => this.random.pick("shift", "set -- a 'b c' ''", "unset IFS", "x=1 :"),
      ],
      [
        "set -o pipefail",
        "set -euo pipefail",
        "trap 'probe err $?' ERR",
        "shopt -s inherit_errexit",
        "LC_ALL=C.UTF-8",
        "set -E",
        "shopt -s nocasematch",
      ],
    );

  private definition = (): string => {
    this.inFunction = true;
    const body = this.choose([
      () => `{ ${this.list()}; probe "$@"; }`,
      () => `{ ${this.list()}; }`,
      () => `( ${this.list()} )`,
    ]);
    this.inFunction = false;
    this.functions.push(`f${this.functions.length}`);
    return `${this.functions.at(-1)}() ${body}`;
  };

  private jump = (): string => {
    const jumps = ["exit 3", "exit", ":", "(exit 2)"];
    if (this.loops > 0) jumps.push("break", "continue", "break", "continue", "break 2", "continue 2");
    if (this.inFunction) jumps.push("return", "return 5", "return 0");
    return `${this.random.chance(70) ? `${this.condition()} && ` : ""}${this.random.pick(...jumps)}`;
  };

  private condition = (): string => {
    const { random, quoted, word } = this;
    if (this.unknowns && random.chance(50)) return `oracle ${random.word("0 1")}`;
    const operand = () => random.pick(quoted, quoted, word, "a", "1", "$N");
    const comparison = () => `${operand()} ${random.word("= = != -eq -lt -ge ==")} ${operand()}`;
    const test = () => random.pick(comparison, () => `${random.word("-n -z ! ")} ${operand()}`);
    return this.choose(
      [
        "true",
        "false",
        () => `[ ${test()} ]`,
        () => `! test ${test()}`,
        () => `[ ${test()} ${random.word("-a -o")} ${test()} ]`,
        () => `${random.word("true false")} | ${random.pick("true", "false", this.probe)}`,
        () => random.pick(...this.functions, "missing", "command -v probe >/dev/null", "command -v missing"),
      ],
      [
        () => `[[ ${comparison()} ${random.word("&& ||")} -n ${operand()} ]]`,
        () => `[[ ${operand()} ${random.word("== !=")} ${random.pick(this.pattern, "@(a|b)*", "!(a)", "+([0-9])")} ]]`,
        () => `[[ ${operand()} =~ ${random.word('^a ^[0-9]+$ (a|b)(.*) "a."b \\.t(a)r $G')} ]]`,
        () => `(( ${this.arithmetic()} ))`,
        () => `[[ -v ${this.name()} ]]`,
      ],
    );
  };

  private loop = (): string => {
    const counter = `n${this.loops++}${this.functions.length}`;
    const counting = `[ "$((${counter} += 1))" -le 3 ]`;
    const head = this.choose(
      [
        () => `for ${this.variable()} in ${this.words()}`,
        () => `for ${this.variable()}`,
        `while ${counting}`,
        // To dash, the `||` of a `[[ ]]` is a real one, which without the braces would outvote the counter.
        () => `while ${counting} && { ${this.condition()}; }`,
        () => `until ! ${counting} || { ${this.condition()}; }`,
      ],
      [`for ((${counter} = 0; ${counter} < 2; ${counter}++))`],
    );
    const loop = `${head}; do ${this.list()}; done`;
    this.loops--;
    return loop;
  };

  private caseCommand = (): string => {
    const item = () =>
      `${this.random.some(1, 2, this.pattern, "|")}) ${this.list()} ${this.choose([";;"], [";;", ";&", ";;&"])}`;
    return `case ${this.word()} in ${this.random.some(1, 3, item)} esac`;
  };

  private reading = (): string => {
    const { random } = this;
    const read = () =>
      `${random.pick("", "", "IFS= ", "IFS=: ", "IFS=', ' ")}read ${random.pick("", "-r ")}${random.pick("x", "x y", "x y z")}`;
    const heredoc = () =>
      `${random.word("<<END <<-END <<'END'")}\n${random.some(1, 2, () => random.pick(this.expansion, "\ta b", "a\\$ \\\\ \\\" 'b'"), "\n")}\nEND\n`;
    const options = () => random.some(0, 3, () => random.word("-a -b -ab -bv -c -- v"));
    return this.choose(
      [
        () => `{ ${this.output()}; } | while ${read()}; do probe "$x" "$y"; done`,
        // bash 5.2.15 loses the `;` that follows a heredoc in a substitution.
        () => (this.inSubstitution ? read() + " </dev/null" : `{ ${read()} ${heredoc()}}`),
        () =>
          `{ OPTIND=1; while getopts ${random.word("ab: :ab:")} o ${options()} end; do probe "$o" "\${OPTARG-}"; done; probe $OPTIND; }`,
      ],
      [
        () => `${read()} <<< ${this.word()}`,
        () => `read ${random.pick("-ra list", "-d , x", "-n 2 x y")} <<< ${this.quoted()}`,
        () => `mapfile ${random.pick("", "-t ")}list < <(printf ${this.format()})`,
      ],
    );
  };

  private format(): string {
    const { random } = this;
    const directive = () =>
      random.word("%s %s %s\\n %d %5s %-3s| %.2s %03d %x %c %b %% \\t \\101 \\x41 \\\\ , %+d %q %.1f");
    return `'${random.some(1, 3, directive, "")}' ${random.some(0, 3, () => random.pick(this.word, "7", "-3", "'a\\tb'"))}`;
  }

  protected output(): string {
    const { random, words } = this;
    return random.pick(
      () => `echo ${words()}`,
      () => `echo ${random.word("-n -e -ne -E")} ${random.pick(words, "'a\\tb\\0101\\101\\cz'")}`,
      () => `printf ${this.format()}`,
      () => `printf '%s\\n' ${words()}`,
    );
  }
}
