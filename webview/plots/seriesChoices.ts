import { t } from '@vscode/l10n';
import {
  PLATE_QUANTITIES,
  QUANTITY_NAMES,
  type Quantity,
  type SeriesSource,
} from '../../src/core/analysis/series/series';
import type { SeriesCatalog } from '../../src/core/queries/seriesQueries';
import type { WireClip } from '../../src/protocol';
import { itemCountOf, itemNameOf, POINT_KIND_NAMES } from '../figure/clipFacts';
import { isInSpace, quantitiesOffered } from './plottedSources';

export interface SeriesChoice {
  readonly source: SeriesSource;
  readonly name: string;
  readonly detail: string;
  readonly description?: string;
}

export function itemChoice(clip: WireClip, source: SeriesSource): SeriesChoice {
  const name = source.indices.map((index) => itemNameOf(clip, index)).join(' – ');
  const point = clip.figure.kind === 'markers' ? clip.figure.points[source.indices[0]] : undefined;
  const isOutput = point && point.kind !== 'marker';
  const detail = isOutput
    ? `${POINT_KIND_NAMES[point.kind]} ${point.unit}`.trim()
    : QUANTITY_NAMES[source.quantity];
  return { source, name, detail, description: point?.description };
}

/** All that a clip can plot of one thing: plates, then analog channels, then joints or points. */
export function seriesChoices(clip: WireClip, { channels }: SeriesCatalog): SeriesChoice[] {
  const { figure } = clip;
  const plates = Array.from({ length: figure.kind === 'markers' ? figure.counts.plates : 0 }, (_, index) =>
    PLATE_QUANTITIES.map((quantity) => ({
      source: { quantity, indices: [index] },
      name: t`Plate ${index + 1}`,
      detail: QUANTITY_NAMES[quantity],
    })),
  );
  const analog = channels.map(({ name, unit, description }, index): SeriesChoice => ({
    source: { quantity: 'analog', indices: [index] },
    name: name || t`Channel ${index + 1}`,
    detail: t`analog ${index + 1}` + (unit && `, ${unit}`),
    description,
  }));
  const items = Array.from({ length: itemCountOf(clip) }, (_, index) => {
    const quantities: Quantity[] = isInSpace(clip, index) ? quantitiesOffered(clip) : ['position'];
    return quantities.map((quantity) => itemChoice(clip, { quantity, indices: [index] }));
  });
  return [...plates.flat(), ...analog, ...items.flat()];
}

/** Those that have every word of the filter in their name, detail or description. */
export function matchingChoices(choices: readonly SeriesChoice[], filter: string): SeriesChoice[] {
  const words = filter.toLowerCase().split(/\s+/);
  return choices.filter(({ name, detail, description = '' }) => {
    const text = `${name} ${detail} ${description}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
