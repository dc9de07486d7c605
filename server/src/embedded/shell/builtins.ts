// The kinds of builtin that several readers of a shell text tell apart by name.

type Name = string | undefined;

export const isTestBuiltin = (name: Name): boolean => name === "[" || name === "[[" || name === "test";

/** In a function, the variables that it declares end with the call. */
export const declaresLocals = (name: Name): boolean => name === "local" || name === "declare" || name === "typeset";

/** Its arguments of the form `X=1` are assignments. */
export const declaresVariables = (name: Name): boolean =>
  declaresLocals(name) || name === "export" || name === "readonly";

/** An option of `read` that takes the next word, which so names no variable. */
export const READ_VALUED_OPTION = /^-[a-zA-Z]*[dinNptu]$/;
