import { withGroupNodes } from "../syntax/items";
import { flatMapped } from "../text/collections";
import { memo } from "../text/memo";
import { fact, factAbout } from "./facts";
import type { Unit } from "./unit";

const MEMBERS_IN_BLOCK = 6;

type ListIn<Item> = (unit: Unit) => readonly Item[];

/** Ways to go through a list such that, after an edit, only the members near it are visited again. */
export interface Blocks<Member> {
  /** What `pick` finds in each member, in order. */
  gather<Item>(pick: (member: Member) => readonly Item[]): ListIn<Item>;
  /** As `gather`, where the answer depends on the rest of the unit. Like any fact, it must not hold the unit. */
  gatherFacts<Item>(pick: (unit: Unit, member: Member) => readonly Item[]): ListIn<Item>;
  where(isWanted: (member: Member) => unknown): ListIn<Member>;
}

export function inBlocks<Member>(membersOf: ListIn<Member>): Blocks<Member> {
  const listOf = fact(membersOf);
  const blockAt = factAbout((unit, index: number) =>
    listOf(unit).slice(index * MEMBERS_IN_BLOCK, (index + 1) * MEMBERS_IN_BLOCK),
  );
  const blocksOf = fact((unit) => {
    const members = listOf(unit);
    if (!unit.facts.isNoting) return [members];
    return Array.from({ length: Math.ceil(members.length / MEMBERS_IN_BLOCK) }, (_, index) => blockAt(unit, index));
  });

  const gather: Blocks<Member>["gather"] = (pick) => {
    const inBlock = memo((block: readonly Member[]) => flatMapped(block, pick));
    return fact((unit) => flatMapped(blocksOf(unit), inBlock));
  };
  return {
    gather,
    gatherFacts(pick) {
      const inBlock = factAbout((unit, block: readonly Member[]) => flatMapped(block, (member) => pick(unit, member)));
      return fact((unit) => flatMapped(blocksOf(unit), (block) => inBlock(unit, block)));
    },
    where: (isWanted) => gather((member) => (isWanted(member) ? [member] : [])),
  };
}

export const NODES = inBlocks((unit) => [...unit.nodes.values()]);

export const EDGES = inBlocks((unit) => unit.edges);

/** Every declaration as it is written, the nodes of groups included. */
export const DECLARATIONS = inBlocks(({ declarations, groups }) =>
  groups.size > 0 ? declarations.flatMap(withGroupNodes) : declarations,
);
