import { checkedReads } from "../../../../model/checked-reads";
import { knowsAllEdges } from "../../../../model/gaps";
import { type Read, siteOfRead } from "../../../../model/reads";
import { iterationsOf } from "../../../../model/resolve";
import type { Unit } from "../../../../model/unit";
import { memberNamesOf } from "../../../../syntax/language";
import { listOf } from "../../../../text/words";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { dropParts, rewrite } from "../expressions/rewrite";
import { aboutOf, partOfRead } from "./checked-reads";

/** What is wrong with the member of `loop.L` or `run` that stands at this index of the path. */
function memberFault(read: Read, index: number): Finding | undefined {
  const { namespace, path, passage } = read;
  const known = memberNamesOf(namespace);
  const name = path[index];
  if (name !== undefined && known.includes(name) && (path.length === index + 1 || name === "previous_output"))
    return undefined;
  const owner = [namespace, ...path.slice(0, index)].join(".");
  const about = aboutOf(passage);
  if (name === undefined) {
    return { at: siteOfRead(read), message: `${owner} has no value until it names ${listOf(known, "or")}.`, about };
  }
  if (!known.includes(name)) {
    const message = `${owner} has no member ${name}, so this has no value.`;
    return unknownName({ at: partOfRead(read, index), name, known, message, note: `It has ${listOf(known)}.`, about });
  }
  return {
    at: partOfRead(read, index + 1),
    message: `${owner}.${name} has no fields, so this has no value.`,
    about,
    remedies: () =>
      rewrite(passage, `Read ${owner}.${name}`, "It reads the member itself.", dropParts(read, index + 1)),
  };
}

function loopFault(unit: Unit, read: Read): Finding | undefined {
  const [name = ""] = read.path;
  const { loop: known, each } = iterationsOf(unit);
  if (known.has(name)) return memberFault(read, 1);
  if (!knowsAllEdges(unit)) return undefined;
  return unknownName({
    at: partOfRead(read, 0),
    name,
    known,
    message: `No edge declares a loop named ${name}, so this has no value.`,
    ...(each.has(name) && { note: `${name} is a foreach: read each.${name} in the with of an edge.` }),
    about: aboutOf(read.passage),
  });
}

export const runState = defineEngineCheck({
  codes: {
    C147: warning("`loop.L.m` names no loop, or no member of one."),
    C153: warning("`run.m` names no member of the run."),
  },
  check(unit, report) {
    for (const read of checkedReads(unit, "loop")) {
      const fault = loopFault(unit, read);
      if (fault) report("C147", fault);
    }
    for (const read of checkedReads(unit, "run")) {
      const fault = memberFault(read, 0);
      if (fault) report("C153", fault);
    }
  },
});
