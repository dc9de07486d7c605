import type { Database } from "./database";
import { query } from "./query";

const MEMBERS_IN_SEGMENT = 8;

/** Makes a query for all that `pick` finds in the members of a list, in order. */
export type Gather<Source, Member> = <Item>(
  pick: (member: Member, source: Source) => readonly Item[],
) => (source: Source) => readonly Item[];

/** Caches the work on a list by segments of a few members, so that an edit to one member does not redo it for all. */
export function inSegments<Source extends Database<unknown>, Member extends object>(
  membersOf: (source: Source) => readonly Member[],
): Gather<Source, Member> {
  // Members that were first seen together share a segment. An edited one is new, and so gets a segment of its own.
  let seen = 0;
  const batchOf = query<Member, number>(() => Math.floor(seen++ / MEMBERS_IN_SEGMENT));
  // The same members always give the same array, which is the key of their results.
  const empty: readonly Member[] = [];
  const extended = query((segment: readonly Member[], member: Member) => [...segment, member]);

  const segmentsOf = query((source: Source) => {
    const segments: (readonly Member[])[] = [];
    let batch: number | undefined;
    for (const member of membersOf(source)) {
      const segment = (batchOf(member) === batch && segments.pop()) || empty;
      segments.push(extended(segment, member));
      batch = batchOf(member);
    }
    return segments;
  });

  return (pick) => {
    const inSegment = query((source: Source, segment: readonly Member[]) =>
      segment.flatMap((member) => pick(member, source)),
    );
    return query((source: Source) => segmentsOf(source).flatMap((segment) => inSegment(source, segment)));
  };
}
