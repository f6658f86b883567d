import type { LinkEdit } from '../../model/clipBase';

/** Two point indices, the lower first. */
export type Link = readonly [number, number];

export function linkOf(one: number, other: number): Link {
  return one < other ? [one, other] : [other, one];
}

/** Names for points that outlast the deletion of others: the label, numbered where it repeats. */
export function pointKeys(points: readonly { readonly name: string }[]): string[] {
  const counts = new Map<string, number>();
  return points.map(({ name }) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name}\n${count}`;
  });
}

/** An edit that names a point which the trial lacks has no effect. */
export function applyLinkEdits(
  links: readonly Link[],
  edits: readonly LinkEdit[],
  keys: readonly string[],
): Link[] {
  const indices = new Map(keys.map((key, index) => [key, index]));
  const result = new Map(links.map((link) => [link.join(), link]));
  for (const { from, to, linked } of edits) {
    const [one, other] = [indices.get(from), indices.get(to)];
    if (one === undefined || other === undefined || one === other) continue;
    const link = linkOf(one, other);
    if (linked) result.set(link.join(), link);
    else result.delete(link.join());
  }
  return [...result.values()];
}

/** The edits with one more, which replaces any for the same pair. */
export function withLinkEdit(edits: readonly LinkEdit[], edit: LinkEdit): LinkEdit[] {
  const ends = [edit.from, edit.to];
  return [...edits.filter(({ from, to }) => !(ends.includes(from) && ends.includes(to))), edit];
}
