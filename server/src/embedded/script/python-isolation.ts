import { sliceOf } from "../../text/span";
import { type Code, masked } from "../code";
import { childAt, type PythonNode, pythonNodesOf } from "./python-tree";

/** Standard modules that never import a module whose name they are given. */
const SELF_CONTAINED = new Set(
  `__future__ abc argparse array ast asyncio atexit base64 binascii bisect bz2 calendar cmath codecs collections
  configparser contextlib copy csv dataclasses datetime decimal difflib email enum errno fcntl filecmp fileinput fnmatch
  fractions functools getopt getpass glob graphlib gzip hashlib heapq hmac html http io ipaddress itertools json keyword
  locale logging lzma math mimetypes numbers operator os pathlib platform posixpath pprint pwd queue random re resource
  secrets select shlex shutil signal socket sqlite3 ssl stat statistics string struct subprocess sys tarfile tempfile
  textwrap threading time tokenize tomllib traceback types typing unicodedata urllib uuid warnings xml zipfile zlib
  zoneinfo`.split(/\s+/),
);

const RUNS_UNSEEN_CODE = /^(?:exec|eval|__import__|__builtins__)$/;

const IMPORTS_BY_NAME = /^(?:sys\.(?:path|modules|flags)|logging\.config)\b/;

function modulesOf(statement: PythonNode, text: string): string[] {
  const from = childAt(statement, "module_name");
  const names = statement.children
    .filter(({ field }) => field === "name")
    .map((name) => sliceOf(text, childAt(name, "name") ?? name));
  return from ? [sliceOf(text, from), ...names.map((name) => `${sliceOf(text, from)}.${name}`)] : names;
}

/** What may make a program import from the workspace or the user's packages, which `python3 -I` hides. */
export function workspaceImportIn({ text, gaps }: Code): string | undefined {
  const source = masked(text.text, gaps, "_");
  const nodes = pythonNodesOf(source);
  if (!nodes) return "a part that cannot be read";
  for (const node of nodes) {
    const name = sliceOf(source, node);
    if (/^import_(?:from_)?statement$/.test(node.type)) {
      const isOpen = (module: string) =>
        !SELF_CONTAINED.has(module.split(".")[0] ?? "") || IMPORTS_BY_NAME.test(module);
      const module = modulesOf(node, source).find(isOpen);
      if (module) return module;
    } else if (node.type === "attribute" && IMPORTS_BY_NAME.test(name)) return name;
    else if (node.type === "identifier" && node.field !== "attribute") {
      if (RUNS_UNSEEN_CODE.test(name)) return name;
      const isStatement = node.parent?.type === "expression_statement";
      if (isStatement && gaps.some(({ start }) => start === node.start)) return sliceOf(text.text, node);
    }
  }
  return undefined;
}
