import { lazy } from "../../text/lazy";

const NAMES = `
Ellipsis NotImplemented __annotate__ __annotations__ __build_class__ __builtins__ __cached__ __class__ __debug__
__doc__ __file__ __import__ __loader__ __module__ __name__ __package__ __path__ __qualname__ __spec__ abs aiter
all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright
credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr
hash help hex id input int isinstance issubclass iter len license list locals map max memoryview min next object
oct open ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum
super tuple type vars zip
`;

/** The exception classes that we know, under their base. */
const SUBCLASSES = {
  Exception: `ArithmeticError AssertionError AttributeError BufferError EOFError ExceptionGroup ImportError LookupError
    MemoryError NameError OSError ReferenceError RuntimeError StopAsyncIteration StopIteration SyntaxError
    SystemError TypeError ValueError Warning subprocess.SubprocessError`,
  BaseException: `BaseExceptionGroup Exception GeneratorExit KeyboardInterrupt SystemExit`,
  OSError: `BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError
    IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError urllib.error.URLError`,
  ConnectionError: `BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError`,
  Warning: `BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning
    ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning`,
  ArithmeticError: `FloatingPointError OverflowError ZeroDivisionError`,
  SyntaxError: `IndentationError`,
  LookupError: `IndexError KeyError`,
  ImportError: `ModuleNotFoundError`,
  RuntimeError: `NotImplementedError RecursionError PythonFinalizationError`,
  IndentationError: `TabError`,
  NameError: `UnboundLocalError`,
  UnicodeError: `UnicodeDecodeError UnicodeEncodeError UnicodeTranslateError`,
  ValueError: `UnicodeError json.JSONDecodeError`,
  "subprocess.SubprocessError": `subprocess.CalledProcessError subprocess.TimeoutExpired`,
  "urllib.error.URLError": `urllib.error.HTTPError`,
};

const ALIASES = new Map([
  ["IOError", "OSError"],
  ["EnvironmentError", "OSError"],
  ["WindowsError", "OSError"],
  ["json.decoder.JSONDecodeError", "json.JSONDecodeError"],
]);

const bases = lazy(
  () => new Map(Object.entries(SUBCLASSES).flatMap(([base, names]) => names.split(/\s+/).map((name) => [name, base]))),
);

export const exceptionNames = (): string[] => ["BaseException", ...bases().keys(), ...ALIASES.keys()];

/** An exception class and all its bases. Empty for one that we do not know. */
export function ancestryOf(name: string): string[] {
  const own = ALIASES.get(name) ?? name;
  const base = bases().get(own);
  return base ? [own, ...ancestryOf(base)] : own === "BaseException" ? [own] : [];
}

const builtins = lazy(() => new Set([...NAMES.trim().split(/\s+/), ...exceptionNames()]));

export const isPythonBuiltin = (name: string): boolean => builtins().has(name);
