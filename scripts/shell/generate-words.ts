import type { Maker, Random } from "./random";

/** The environment of every generated script. No value holds `<` or `>`, so none can name a file to write. */
export const ENVIRONMENT = {
  HOME: "/home/a b",
  E: "",
  N: "12",
  S: " one  two ",
  P: "src/lib/a.tar.gz",
  C: "a:b,,c: d",
  Q: `it's "x" \\t é`,
  G: "a*",
};

/** Makes words. `bashisms` adds what dash lacks, and `unknowns` adds calls of a program that the model is not told about. */
export abstract class WordGenerator {
  protected depth = 0;

  constructor(
    protected readonly random: Random,
    protected readonly bashisms: boolean,
    protected readonly unknowns: boolean,
  ) {}

  protected abstract output(): string;

  /** One of the portable makers, or now and then one that needs bash. */
  protected choose(portable: Maker[], bash: Maker[] = []): string {
    this.depth++;
    const text = this.random.pick(...(this.bashisms && bash.length > 0 && this.random.chance(35) ? bash : portable));
    this.depth--;
    return text;
  }

  protected variable = (): string => this.random.word("x y z");

  protected name = (): string => this.random.word("x x y y z E N S P C Q G U");

  protected literal = (): string =>
    this.random.word("a b ab abc 0 1 2 10 -n -a a.b a/b a:b a,b A é k=v % a#b \\a \\$ \\\\ \\' \\\" \\* a* ? [ab]");

  protected pattern = (): string =>
    this.random.some(
      1,
      2,
      () => this.random.word(`* * ? a b / . : [a-c] [!a] [^a] [[:digit:]] [[:space:]] \\* "*" 'a' $G "$G" $x "$y"`),
      "",
    );

  protected word = (): string => this.random.some(1, this.depth > 5 ? 1 : 2, this.part, "");

  protected words = (): string => this.random.some(1, 3, this.word);

  protected quoted = (): string =>
    `"${this.random.some(0, 2, () => this.random.pick(this.expansion, this.expansion, () => this.random.pick("a", " ", "b c", "'", '\\"', "\\$", "\\\\", "\\n", "*", "\n", "~")), "")}"`;

  private part = (): string => {
    const { random } = this;
    if (this.depth > 7) return this.literal();
    const single = () => random.pick("''", "'a b'", "'$x'", "'\\n'", `'"'`, "' a:b '", "'a\nb'");
    const braces = () =>
      random.word('{a,b} {,a} {1..3} {c..a} {08..10} {a} {a,{b,c}} {$x,"$y"} {"a":1,"b":2} {a,b {1..7..3}');
    return this.choose(
      [
        this.literal,
        this.literal,
        single,
        this.quoted,
        this.quoted,
        this.expansion,
        this.expansion,
        () => random.word("~ ~/a k=~/a a:~"),
      ],
      [braces, () => random.word(`$'a\\tb' $'\\x41\\101' $'\\n' $'\\\\' $"a$x"`), this.quoted, this.expansion],
    );
  };

  protected expansion = (): string => {
    const { random, name, pattern } = this;
    if (this.depth > 7) return `\${${name()}}`;
    if (this.unknowns && random.chance(15))
      return `$(oracle ${random.word("0 0 1")} ${random.pick("''", "a", "'a b'", "2")})`;
    const operand = () => random.pick("", "d", "d e", this.quoted, this.expansion, "'q'", "\\}");
    return this.choose(
      [
        () => `$${name()}`,
        () => `\${${name()}}`,
        () => random.word("$1 $2 $# $? $@ $* ${1:-d} ${2+s} ${@:-d}"),
        () => `\${${name()}${random.word("- :- :- + :+")}${operand()}}`,
        () => `\${${this.variable()}${random.word("= := := :?")}${operand()}}`,
        () => `\${${name()}${random.word("# ## % %%")}${pattern()}}`,
        () => `\${#${name()}}`,
        () => `$((${this.arithmetic()}))`,
        () => `$( ${this.output()})`,
        () => random.pick("`echo a b`", '`echo "$x"`', "`echo \\$y`", "`printf '%s\\n' \\`echo a\\``"),
      ],
      [
        () =>
          `\${${name()}${random.word("/ // /# /%")}${pattern()}${random.pick("", "/", "/r", "/[&]", "/$y", '/"&"')}}`,
        () =>
          `\${${random.pick(name, name, "list[@]")}:${random.pick("0", "1", " -2", "N", "(-1)")}${random.word(":1 :2 :0 :-1 ")}}`,
        () => `\${${name()}${random.word("^ ^^ , ,, @Q @U @u @E")}}`,
        () =>
          `\${${random.word("list[@] list[*] list[0] list[1] list[-1] #list[@] !list[@] list[@]#a list[@]/a/b list[@]:-d")}}`,
        () =>
          random.word("${@:2} ${*:1:2} ${@%b} ${!#} ${!ref} ${map[a]} ${#map[@]} ${PIPESTATUS[@]} ${BASH_REMATCH[@]}"),
      ],
    );
  };

  protected arithmetic = (): string => {
    const { random, arithmetic } = this;
    const atom = () => random.word("0 1 2 3 7 010 0x1f N $N i i j ${j:-1} U $# 9223372036854775807");
    if (this.depth > 6) return atom();
    const binary = () => `${arithmetic()} ${random.word("+ - * / % < <= == != && || & | ^")} ${arithmetic()}`;
    return this.choose(
      [
        atom,
        atom,
        binary,
        binary,
        () => `${random.word("- ! ~")}${atom()}`,
        () => ` (${arithmetic()}) `,
        () => ` (${random.word("i j")} ${random.word("= += *= -=")} ${arithmetic()}) `,
        () => `${atom()} ? ${arithmetic()} : ${atom()}`,
      ],
      [() => random.word("i++ j-- ++i --j 2**3 2#101 10#08 i=1,i+1 08 1.5"), binary],
    );
  };
}
