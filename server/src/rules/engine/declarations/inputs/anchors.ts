const TOKEN = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\(\?[\w-]*[:)]|\(\?P?<\w+>|./gs;

/** A group that is being read. `opens` and `closes` are of its current alternative, and the `all…` of those before. */
interface Group {
  multiline: boolean;
  opens?: boolean;
  closes?: boolean;
  allOpen: boolean;
  allClose: boolean;
}

function append(group: Group, opens: boolean, closes: boolean): void {
  group.opens ??= opens;
  group.closes = closes;
}

function endAlternative(group: Group): Group {
  group.allOpen &&= group.opens === true;
  group.allClose &&= group.closes === true;
  group.opens = group.closes = undefined;
  return group;
}

function multilineAfter(token: string, before: boolean): boolean {
  const [, set = "", cleared = ""] = /^\(\?(\w*)-?(\w*)[:)]/.exec(token) ?? [];
  return !cleared.includes("m") && (before || set.includes("m"));
}

/** Whether every match of a valid pattern is the whole text. Under `(?m)`, `^` and `$` only bound a line. */
export function isAnchored(pattern: string): boolean {
  const outer: Group[] = [];
  let group: Group = { multiline: false, allOpen: true, allClose: true };
  for (const [token] of pattern.matchAll(TOKEN)) {
    const { multiline } = group;
    if (token === "|") endAlternative(group);
    else if (token === ")") {
      const { allOpen, allClose } = endAlternative(group);
      group = outer.pop() ?? group;
      append(group, allOpen, allClose);
    } else if (!token.startsWith("(")) {
      append(group, token === "\\A" || (token === "^" && !multiline), token === "\\z" || (token === "$" && !multiline));
    } else if (token.endsWith(")")) group.multiline = multilineAfter(token, multiline);
    else {
      outer.push(group);
      group = { multiline: multilineAfter(token, multiline), allOpen: true, allClose: true };
    }
  }
  return endAlternative(group).allOpen && group.allClose;
}
