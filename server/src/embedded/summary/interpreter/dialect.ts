import type { CodeLanguage } from "../../code";
import type { Condition } from "../values/conditions";
import type { Dictionary, Item, Located, Single, Value } from "../values/values";
import type { Interpreter } from "./interpreter";

/** A call of something that the program does not define, or the use of an operator. */
export interface Call {
  readonly run: Interpreter;
  readonly at: Located;
  /** The qualified name of a library function, or the name of a method or an operator. */
  readonly name: string;
  /** The arguments, up to the first whose position is not sure. A method's receiver is the first. */
  readonly args: readonly Value[];
  /** All of them. */
  readonly items: readonly Item[];
  readonly keywords: Dictionary;
}

/** What a library function, a method or an operator does. */
export type Model = (call: Call) => Value;

export type Models = ReadonlyMap<string, Model>;

/** What sets one language apart, once it is lowered. */
export interface Dialect {
  readonly language: CodeLanguage;
  readonly operators: Models;
  /** By qualified name. */
  readonly functions: Models;
  /** Library names that neither print nor end the process, if there is no model of them. */
  readonly quiet: RegExp;
  /** Library names through which code may print, end the process, start a program or change the environment. */
  readonly acts: RegExp;
  /** The class of the error that an unbound name raises. */
  readonly nameError: string;
  /** The value of a builtin. */
  builtin(name: string): Value;
  truth(value: Value): Condition;
  /** What a loop over a value goes through: a list, or an unknown value. */
  iterated(value: Single, run: Interpreter, at: Located): Value;
  /** What spreading a value gives to an object: an object, or an unknown value. */
  spread(value: Single, run: Interpreter, at: Located): Value;
  /** The key of an object that a value stands for, if it is known. */
  keyOf(value: Value): string | undefined;
  get(object: Single, key: Value, attribute: boolean, run: Interpreter, at: Located): Value;
  set(object: Single, key: Value, value: Value, attribute: boolean, run: Interpreter, at: Located): void;
  method: Model;
  /** When a handler for a type takes an exception. */
  catches(exception: Single, type: Value): Condition;
  /** The exit that an exception causes if nothing catches it. */
  uncaught(exception: Single): { status: Value; cause: "exit" | "error" };
}

/** A table in which a key may list several names. */
export const models = (table: Readonly<Record<string, Model>>, prefix = ""): [string, Model][] =>
  Object.entries(table).flatMap(([names, model]) =>
    names.split(/\s+/).map((name): [string, Model] => [prefix + name, model]),
  );
