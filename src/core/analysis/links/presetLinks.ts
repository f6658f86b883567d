import { linkOf, type Link } from './linkEdits';
import { MARKER_SETS } from './markerSets';

/** Fewer would match by chance: most sets have a knee and an ankle. */
const MIN_LANDMARKS = 9;
/** No landmark's label is longer, separators included. */
const LONGEST_LANDMARK = 24;

const SETS = MARKER_SETS.map(({ name, telltales, chains }) => ({
  name,
  telltales,
  chains: chains
    .flatMap((chain) => ['L', 'R'].map((side) => chain.replaceAll('*', side)))
    .map((chain) =>
      chain
        .split(' ')
        .map((step) => ({ labels: step.replace('?', '').split('|'), optional: step.endsWith('?') })),
    ),
}));
const LANDMARKS = new Set(SETS.flatMap(({ chains }) => chains.flat().flatMap(({ labels }) => labels)));

export interface PresetMatch {
  readonly name: string;
  /** What comes before the landmarks in their labels. */
  readonly prefix: string;
  readonly links: readonly Link[];
}

/** The best-fitting marker set for each prefix among one subject's labels, which are keyed by point index. */
export function presetLinks(labels: ReadonlyMap<number, string>): PresetMatch[] {
  const bodies = new Map<string, Map<string, number>>();
  for (const [index, label] of labels) {
    for (let start = Math.max(0, label.length - LONGEST_LANDMARK); start < label.length; start++) {
      if (!/[a-z]/i.test(label[start])) continue;
      const landmark = label
        .slice(start)
        .toUpperCase()
        .replace(/[^A-Z\d]/g, '');
      if (!LANDMARKS.has(landmark)) continue;
      const prefix = label.slice(0, start);
      const body = bodies.get(prefix) ?? new Map<string, number>();
      bodies.set(prefix, body);
      if (!body.has(landmark)) body.set(landmark, index);
      break;
    }
  }
  return [...bodies].flatMap(([prefix, body]) => {
    const fits = SETS.map(({ name, telltales, chains }) => {
      const links = !telltales || telltales.some((label) => body.has(label)) ? follow(chains, body) : [];
      return { match: { name, prefix, links }, count: new Set(links.flat()).size };
    });
    const best = fits.reduce((one, other) => (other.count > one.count ? other : one));
    return best.count >= MIN_LANDMARKS ? [best.match] : [];
  });
}

function follow(chains: (typeof SETS)[number]['chains'], body: ReadonlyMap<string, number>): Link[] {
  const links = new Map<string, Link>();
  for (const chain of chains) {
    let previous: number | undefined;
    for (const { labels, optional } of chain) {
      const index = labels.map((label) => body.get(label)).find((found) => found !== undefined);
      if (index === undefined && optional) continue;
      if (index !== undefined && previous !== undefined) {
        const link = linkOf(previous, index);
        links.set(link.join(), link);
      }
      previous = index;
    }
  }
  return [...links.values()];
}
