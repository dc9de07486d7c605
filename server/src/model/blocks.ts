import type { Edge } from "../syntax/ast";
import { withGroupNodes } from "../syntax/items";
import { alike } from "../text/alike";
import { concatenated, flatMapped } from "../text/collections";
import { memo } from "../text/memo";
import { fact, factAbout, factFromEarlier } from "./facts";
import type { Unit } from "./unit";

const MEMBERS_IN_BLOCK = 8;
const BLOCKS_ON_SHELF = 32;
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

/** Blocks are divided in their turn, so that a keystroke passes over all that precedes or follows it in a step or two. */
type Shelf<Member> = readonly Block<Member>[];

interface Gathered<Member, Item> {
  readonly shelves: readonly Shelf<Member>[];
  /** What each shelf gave. */
  readonly parts: readonly (readonly Item[])[];
  readonly items: readonly Item[];
}

function standsAt<Member>(block: Block<Member>, members: readonly Member[], start: number): boolean {
  for (let index = 0; index < block.length; index++) if (block[index] !== members[start + index]) return false;
  return true;
}

function regrouped<Member>(
  members: readonly Member[],
  earlier: readonly Block<Member>[],
  size: number,
): Block<Member>[] {
  const homes = new Map<Member, Block<Member>>();
  for (const block of earlier) for (const member of block) homes.set(member, block);
  const blocks: Block<Member>[] = [];
  for (let start = 0, end = 1; start < members.length; start = end++) {
    const home = homes.get(members[start] as Member);
    if (home && standsAt(home, members, start)) {
      end = start + home.length;
      blocks.push(home);
      continue;
    }
    const limit = Math.min(members.length, start + size);
    while (end < limit && homes.get(members[end] as Member) === home) end++;
    blocks.push(members.slice(start, end));
  }
  return blocks;
}

/**
 * Keeps each earlier block whose members still stand together. What is new goes into blocks of its own, so the next
 * keystroke in the same place visits nothing else.
 */
export function divided<Member>(
  members: readonly Member[],
  earlier: readonly Block<Member>[],
  size = MEMBERS_IN_BLOCK,
): Block<Member>[] {
  if (earlier.length > MOST_SPLINTERS + (2 * members.length) / size) return regrouped(members, [], size);
  let first = 0;
  let start = 0;
  for (const block of earlier) {
    if (!standsAt(block, members, start)) break;
    first++;
    start += block.length;
  }
  let last = earlier.length;
  let end = members.length;
  for (; last > first; last--) {
    const block = earlier[last - 1] as Block<Member>;
    if (end - block.length < start || !standsAt(block, members, end - block.length)) break;
    end -= block.length;
  }
  const middle = regrouped(members.slice(start, end), earlier.slice(first, last), size);
  return earlier.slice(0, first).concat(middle, earlier.slice(last));
}

export function inBlocks<Member>(membersOf: ListIn<Member>): Blocks<Member> {
  const listOf = fact(membersOf);
  const shelvesOf = factFromEarlier<{ blocks: Block<Member>[]; shelves: Shelf<Member>[] }>(
    (unit, earlier) => {
      const blocks = unit.facts.isNoting ? divided(listOf(unit), earlier?.blocks ?? []) : [listOf(unit)];
      return { blocks, shelves: divided(blocks, earlier?.shelves ?? [], BLOCKS_ON_SHELF) };
    },
    (a, b) => alike(a.shelves, b.shelves),
  );

  /** `partOf` is given what the same place in the list gave before, if it held the same shelf. */
  function joined<Item>(
    partOf: (unit: Unit, shelf: Shelf<Member>, known?: readonly Item[]) => readonly Item[],
  ): ListIn<Item> {
    const gatheredIn = factFromEarlier<Gathered<Member, Item>>(
      (unit, earlier) => {
        const { shelves } = shelvesOf(unit);
        let isSame = shelves.length === earlier?.shelves.length;
        const parts: (readonly Item[])[] = [];
        for (let index = 0; index < shelves.length; index++) {
          const shelf = shelves[index] as Shelf<Member>;
          const before = earlier?.parts[index];
          const part = partOf(unit, shelf, shelf === earlier?.shelves[index] ? before : undefined);
          isSame &&= part === before || alike(part, before);
          parts.push(part);
        }
        return { shelves, parts, items: earlier && isSame ? earlier.items : concatenated(parts) };
      },
      (a, b) => alike(a.items, b.items),
    );
    return (unit) => gatheredIn(unit).items;
  }

  const gather: Blocks<Member>["gather"] = (pick) => {
    const inBlock = memo((block: Block<Member>) => flatMapped(block, pick));
    const inShelf = memo((shelf: Shelf<Member>) => flatMapped(shelf, inBlock));
    return joined(
      (_unit, shelf, known) => known ?? (shelf.length === 1 ? inBlock(shelf[0] as Block<Member>) : inShelf(shelf)),
    );
  };

  const gatherFacts: Blocks<Member>["gatherFacts"] = (pick) => {
    const inBlock = factAbout((unit, block: Block<Member>) => flatMapped(block, (member) => pick(unit, member)));
    const inShelf = factAbout((unit, shelf: Shelf<Member>) => flatMapped(shelf, (block) => inBlock(unit, block)));
    return joined((unit, shelf) =>
      shelf.length === 1 ? inBlock(unit, shelf[0] as Block<Member>) : inShelf(unit, shelf),
    );
  };

  return {
    all: listOf,
    gather,
    gatherFacts,
    where: (isWanted) => gather((member) => (isWanted(member) ? [member] : [])),
  };
}

export const NODES = inBlocks((unit) => [...unit.nodes.values()]);

/** For what no tool can be. Most typing in a node is in a tool's body, and passes these by. */
export const NON_TOOLS = inBlocks(NODES.where(({ kind }) => kind !== "tool"));

export const EDGES = inBlocks((unit) => unit.edges);

/** Every declaration as it is written, the nodes of groups included. The workflow comes without its edges. */
export const DECLARATIONS = inBlocks(({ declarations, groups, workflow, settings }) => {
  const listed = workflow && settings ? declarations.with(declarations.indexOf(workflow), settings) : declarations;
  return groups.size > 0 ? listed.flatMap(withGroupNodes) : listed;
});

/** What `pick` finds in each edge of the workflow, as it is written. */
export const inWorkflowEdges = <Item>(pick: (edge: Edge) => readonly Item[]): ListIn<Item> =>
  EDGES.gather(({ syntax, instance }) => (instance ? [] : pick(syntax)));
