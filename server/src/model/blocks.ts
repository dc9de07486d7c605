import { withGroupNodes } from "../syntax/items";
import { alike } from "../text/alike";
import { flatMapped } from "../text/collections";
import { memo } from "../text/memo";
import { fact, factAbout, factFromEarlier } from "./facts";
import type { Unit } from "./unit";

const MEMBERS_IN_BLOCK = 8;
/** Each place that is edited splits a block. Past so many more than the list needs, it is divided anew. */
const MOST_SPLINTERS = 12;

type ListIn<Item> = (unit: Unit) => readonly Item[];

/** Ways to go through a list such that, after an edit, only the members near it are visited again. */
export interface Blocks<Member> {
  readonly all: ListIn<Member>;
  /** What `pick` finds in each member, in order. */
  gather<Item>(pick: (member: Member) => readonly Item[]): ListIn<Item>;
  /** As `gather`, where the answer depends on the rest of the unit. Like any fact, it must not hold the unit. */
  gatherFacts<Item>(pick: (unit: Unit, member: Member) => readonly Item[]): ListIn<Item>;
  where(isWanted: (member: Member) => unknown): ListIn<Member>;
}

type Block<Member> = readonly Member[];

interface Gathered<Member, Item> {
  readonly blocks: readonly Block<Member>[];
  /** What each block gave. */
  readonly parts: readonly (readonly Item[])[];
  readonly items: readonly Item[];
}

/**
 * Keeps each earlier block whose members still stand together. What is new goes into blocks of its own, so the next
 * keystroke in the same place visits nothing else.
 */
export function divided<Member>(members: readonly Member[], earlier: readonly Block<Member>[]): Block<Member>[] {
  if (earlier.length > MOST_SPLINTERS + (2 * members.length) / MEMBERS_IN_BLOCK) return divided(members, []);
  const homes = new Map<Member, Block<Member>>();
  for (const block of earlier) for (const member of block) homes.set(member, block);
  const blocks: Block<Member>[] = [];
  for (let start = 0, end = 1; start < members.length; start = end++) {
    const home = homes.get(members[start] as Member);
    if (home?.every((member, index) => member === members[start + index])) {
      end = start + home.length;
      blocks.push(home);
      continue;
    }
    const limit = Math.min(members.length, start + MEMBERS_IN_BLOCK);
    while (end < limit && homes.get(members[end] as Member) === home) end++;
    blocks.push(members.slice(start, end));
  }
  return blocks;
}

export function inBlocks<Member>(membersOf: ListIn<Member>): Blocks<Member> {
  const listOf = fact(membersOf);
  const blocksOf = factFromEarlier<Block<Member>[]>((unit, earlier) =>
    unit.facts.isNoting ? divided(listOf(unit), earlier ?? []) : [listOf(unit)],
  );

  /** `partOf` is given what the same place in the list gave before, if it held the same block. */
  function joined<Item>(
    partOf: (unit: Unit, block: Block<Member>, known?: readonly Item[]) => readonly Item[],
  ): ListIn<Item> {
    const gatheredIn = factFromEarlier<Gathered<Member, Item>>(
      (unit, earlier) => {
        const blocks = blocksOf(unit);
        let isSame = blocks.length === earlier?.blocks.length;
        const parts = blocks.map((block, index) => {
          const before = earlier?.parts[index];
          const part = partOf(unit, block, block === earlier?.blocks[index] ? before : undefined);
          isSame &&= part === before || alike(part, before);
          return part;
        });
        return { blocks, parts, items: earlier && isSame ? earlier.items : flatMapped(parts, (part) => part) };
      },
      (a, b) => alike(a.items, b.items),
    );
    return (unit) => gatheredIn(unit).items;
  }

  const gather: Blocks<Member>["gather"] = (pick) => {
    const inBlock = memo((block: Block<Member>) => flatMapped(block, pick));
    return joined((_unit, block, known) => known ?? inBlock(block));
  };
  return {
    all: listOf,
    gather,
    gatherFacts: (pick) =>
      joined(factAbout((unit, block: Block<Member>) => flatMapped(block, (member) => pick(unit, member)))),
    where: (isWanted) => gather((member) => (isWanted(member) ? [member] : [])),
  };
}

export const NODES = inBlocks((unit) => [...unit.nodes.values()]);

export const EDGES = inBlocks((unit) => unit.edges);

/** Every declaration as it is written, the nodes of groups included. */
export const DECLARATIONS = inBlocks(({ declarations, groups }) =>
  groups.size > 0 ? declarations.flatMap(withGroupNodes) : declarations,
);
