import { error, warning } from "../../codes";
import { lacks } from "../lines";
import { isOtherThan, presenceCheck } from "./presence";

export const nodePropertyChecks = presenceCheck([
  {
    code: "C119",
    kinds: ["subbot"],
    keys: ["source"],
    lacking: "has no source:, so there is no bot for it to run.",
    ...error("A subbot has no `source:`."),
  },
  {
    code: "C196",
    kinds: ["emit", "wait"],
    keys: ["event"],
    lacking: "names no event:.",
    ...error("An emit or a wait has no `event:`."),
  },
  {
    code: "C197",
    kinds: ["wait"],
    keys: ["timeout"],
    lacking: "needs a timeout:, or it could wait for ever.",
    cure: ["timeout", '"10m"'],
    ...error("Or it has none."),
  },
  {
    code: "C241",
    kinds: ["await_answers"],
    keys: ["timeout"],
    lacking: "needs a timeout:, or it could wait for ever.",
    cure: ["timeout", '"30m"'],
    ...error("Or it has none."),
  },
  {
    code: "C049",
    kinds: ["agent", "human", "tool", "compute"],
    keys: ["artifact_labels"],
    when: (node) => lacks(node, node.kind, "publish"),
    having: "labels nothing, because the node has no publish:.",
    ...warning("A node has `artifact_labels:` and no `publish:`."),
  },
  {
    code: "C268",
    kinds: ["agent", "judge"],
    keys: ["session_slot"],
    when: (node) => isOtherThan(node, "session", "persist"),
    having: "needs session: persist, since no other session is kept.",
    cure: ["session", "persist"],
    ...error("A node has `session_slot:` without `session: persist`."),
  },
  {
    code: "C329",
    kinds: ["subbot"],
    keys: ["auto_merge", "merge_into", "merge_strategy"],
    when: (node) => isOtherThan(node, "isolated", "true"),
    having: "needs isolated: true, since only then has the subbot a branch to merge.",
    cure: ["isolated", "true"],
    ...error("A subbot has merge settings without `isolated: true`."),
  },
  {
    code: "C330",
    kinds: ["subbot"],
    keys: ["merge_into", "merge_strategy"],
    when: (node) => isOtherThan(node, "auto_merge", "true"),
    having: "needs auto_merge: true, since otherwise nothing is merged.",
    cure: ["auto_merge", "true"],
    ...error("A subbot has `merge_into:` or `merge_strategy:` without `auto_merge: true`."),
  },
]);
