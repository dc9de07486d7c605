import type { ArithmeticExpression, ArithmeticFor, For, Select, While } from "unbash";
import { MOST_DOUBTFUL_ROUNDS, MOST_ROUNDS } from "../limits";
import { isName } from "../tree";
import { evaluate, truthOf } from "./arithmetic";
import type { Field } from "./fields";
import type { Machine } from "./machine";
import { type State, type Status, succeeded } from "./state";
import { isKnown, not, type Truth, UNKNOWN } from "./values";
import { assign, isReadonly } from "./variables";
import { arithmeticText, expandToFields } from "./words";

/** One running loop. */
class Loop {
  private readonly depth: number;

  constructor(
    private readonly m: Machine,
    private readonly node: For | Select | While | ArithmeticFor,
  ) {
    this.depth = m.context.loops + 1;
  }

  run(rounds: () => void): void {
    const { m } = this;
    m.scope(() => {
      m.within({ loops: this.depth }, rounds);
      m.land(`break ${this.depth}`);
    });
  }

  body(): void {
    this.m.execute(this.node.body);
    this.m.land(`continue ${this.depth}`);
  }

  /** Leaves the loop unless `goesOn`. */
  proceedIf(goesOn: Truth, status?: Status): void {
    if (goesOn === false) this.m.jump(`break ${this.depth}`, status);
    else if (goesOn === undefined) this.m.mayJump(`break ${this.depth}`, status);
  }

  /**
   * Lists one round that stands for any number of them. It is read again until the state at its start covers the state
   * at its end, so that it shows nothing that holds only the first time.
   */
  repeat(round: () => void): void {
    const { m } = this;
    const [commands, errors] = [m.commands.length, m.errors.length];
    const start = m.fork();
    while (m.alive) {
      [m.commands.length, m.errors.length] = [commands, errors];
      m.beside(true, round);
      const changed = m.alive && m.absorb(start, m.state);
      m.state = start.copy();
      m.state.alive = changed;
    }
  }

  cutShort(message: string): void {
    this.m.cutShort ??= { reason: "steps", message, span: this.m.context.source.place(this.node) };
  }
}

const TOO_LONG = `Only the first ${MOST_ROUNDS} rounds of this loop are listed; one more stands for the rest.`;

export function runFor(m: Machine, node: For | Select): void {
  const name = node.name.text;
  const fields = node.wordlist?.flatMap((word) => expandToFields(m, word)) ?? positionalFields(m);
  const refuse = () => {
    m.complain(`${name}: cannot be the variable of a loop`);
    m.state.status = 1;
  };
  if (!isName(name)) return refuse();
  const loop = new Loop(m, node);
  const round = (value: string) => {
    if (m.bash && isReadonly(m, name)) {
      refuse();
      return loop.proceedIf(false, 1);
    }
    assign(m, { name }, value);
    loop.body();
  };
  const anyRounds = (value: string) => {
    let after = m.fork();
    loop.repeat(() => {
      after = m.fork();
      round(value);
    });
    m.state = after;
  };
  loop.run(() => {
    if (fields.length === 0) m.state.status = 0;
    else if (fields.every(({ variadic, glob }) => variadic || glob)) m.mayAlsoGive(0);
    if (node.type === "Select") {
      m.state.status = "unknown";
      return anyRounds(UNKNOWN);
    }
    for (const [index, field] of fields.entries()) {
      if (!m.alive) return;
      if (index === MOST_ROUNDS) {
        loop.cutShort(TOO_LONG);
        return anyRounds(UNKNOWN);
      }
      if (field.variadic || field.glob) anyRounds(UNKNOWN);
      else round(field.text);
    }
  });
}

function positionalFields({ state: { positional } }: Machine): Field[] {
  const fields = positional.items.map((text) => ({ text, variadic: false, glob: false }));
  return positional.open ? [...fields, { text: UNKNOWN, variadic: true, glob: false }] : fields;
}

export function runWhile(m: Machine, node: While): void {
  runConditional(m, new Loop(m, node), () => {
    m.within({ tested: true }, () => m.execute(node.clause));
    return node.kind === "while" ? succeeded(m.state.status) : not(succeeded(m.state.status));
  });
}

export function runArithmeticFor(m: Machine, node: ArithmeticFor): void {
  const loop = new Loop(m, node);
  const compute = (expression: ArithmeticExpression | undefined) => {
    const refuse = (message: string) => {
      m.complain(message);
      m.jump(`break ${m.context.loops}`, 1);
    };
    return expression ? evaluate(m, arithmeticText(m, node, expression), refuse) : 1n;
  };
  runConditional(m, loop, (first) => {
    compute(first ? node.initialize : node.update);
    return truthOf(compute(node.test));
  });
}

/** Whether the next round starts from other known values than the last one did, and so is worth listing. */
function movedOn(before: State, after: State): boolean {
  const changed = (name: string) => {
    const { content } = after.variable(name);
    return typeof content === "string" && isKnown(content) && content !== before.variable(name).content;
  };
  return before.positional !== after.positional || after.variables.keys().some(changed);
}

/** Unrolls a loop for as long as its condition is known. */
function runConditional(m: Machine, loop: Loop, condition: (first: boolean) => Truth): void {
  const test = (first = false): Truth => {
    const status = first ? 0 : m.state.status;
    const goesOn = condition(first);
    m.land(`continue ${m.context.loops}`);
    loop.proceedIf(goesOn, status);
    return goesOn;
  };
  const round = () => {
    loop.body();
    return test();
  };
  loop.run(() => {
    let goesOn = test(true);
    for (let rounds = 1; goesOn && m.alive; rounds++) {
      const before = m.fork();
      goesOn = round();
      if (!goesOn || !m.alive) break;
      if (m.hasJumped && (rounds >= MOST_DOUBTFUL_ROUNDS || !movedOn(before, m.state))) break;
      const repeats = !m.absorb(before, m.state);
      if (!repeats && rounds < MOST_ROUNDS) continue;
      loop.cutShort(repeats ? "This loop never ends; its last listed round stands for all the rest." : TOO_LONG);
      break;
    }
    loop.repeat(round);
  });
}
