// Whatever can be plotted over time, over the cycle: each side's series beside its counterpart.
import { t } from '@vscode/l10n';
import { quoted } from '../../formats/text/phrases';
import { valueAt } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import { reliabilityOf } from '../../model/estimates';
import { evenView } from '../../model/evenSteps';
import { LIMB_SIDES, type LimbSide } from '../../model/humanoid/roles';
import { isMarker } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { namesOf } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import { localStart, matchSides, type SideMatch } from '../../model/sides';
import { movedSpan } from '../gait/gaitByRow';
import { computeSeries } from '../series/computeSeries';
import { isPlateQuantity, type SeriesSource, sourceKey } from '../series/series';
import { type CycleCurve, cyclesOf, type Stride } from './cycles';
import { scaledToWeight } from './forceCurves';
import { componentOf, outputTrack } from './modelCurves';

const signalNames = ({ analog }: Clip): string[] => analog?.channels.map(({ name }) => name) ?? [];

/** An analog channel, a point's components or a joint's channels. Throws `Refusal` for an unknown name. */
export function sourceNamed(clip: Clip, name: string): SeriesSource {
  const find = (names: readonly string[]): number =>
    names.includes(name)
      ? names.indexOf(name)
      : names.findIndex((each) => each.slice(localStart(each)).toLowerCase() === name.toLowerCase());
  const [channel, item] = [find(signalNames(clip)), find(namesOf(clip))];
  if (channel >= 0) return { quantity: 'analog', indices: [channel] };
  if (item >= 0) return { quantity: clip.kind === 'skeleton' ? 'channels' : 'position', indices: [item] };
  throw new Refusal('bad-request', t`No point, joint or channel is named ${quoted(name)}.`);
}

/** A series without a side goes over the strides of both. */
function sidesOf(source: SeriesSource, matches: readonly SideMatch[]): [LimbSide, SeriesSource][] {
  const found = source.indices.map((index) => matches.at(index));
  const side = LIMB_SIDES.find((each) => found.every((match) => match?.side === each));
  if (!side) return LIMB_SIDES.map((each) => [each, source]);
  const twin = { ...source, indices: found.map((match) => match?.counterpart ?? -1) };
  return LIMB_SIDES.flatMap((each): [LimbSide, SeriesSource][] =>
    each === side ? [[each, source]] : twin.indices.includes(-1) ? [] : [[each, twin]],
  );
}

export function channelCurves(
  clip: Clip,
  placement: Placement,
  strides: readonly Stride[],
  sources: readonly SeriesSource[],
  bodyMass?: number,
): CycleCurve[] {
  if (sources.length === 0) return [];
  const { rows } = evenView({ clip, placement });
  // A cycle is even in time, which a table's rows may not be.
  const cyclesIn: typeof cyclesOf = (values, samplesPerFrame, own) => {
    if (!rows) return cyclesOf(values, samplesPerFrame, own);
    const even = new Float32Array(rows.frameCount).map((_, frame) => valueAt(values, rows.rowAt(frame)));
    return cyclesOf(
      even,
      1,
      own.map((stride) => movedSpan(stride, rows.frameAt)),
    );
  };
  const [ofItems, ofSignals] = [namesOf(clip), signalNames(clip)].map(matchSides);
  const pairs = sources.map((source) =>
    sidesOf(
      source,
      isPlateQuantity(source.quantity) ? [] : source.quantity === 'analog' ? ofSignals : ofItems,
    ),
  );
  const distinct = new Map(pairs.map((pair) => [sourceKey(pair[0][1]), pair]));
  return [...distinct.values()].flatMap((pair) => {
    const both = pair.map(([, source]) => computeSeries(clip, placement, source));
    const title = [...new Set(both.map((series) => series.title))].join(' / ');
    return pair.flatMap(([side, { quantity, indices }], at) => {
      const [index] = indices;
      const point = quantity === 'position' && clip.kind === 'markers' ? clip.points[index] : undefined;
      const output = clip.kind === 'markers' && point && !isMarker(point) && outputTrack(clip, index);
      const own = strides.filter(
        (stride) => stride.side === side && (!isPlateQuantity(quantity) || stride.plates.includes(index)),
      );
      return both[at].curves.map(({ name, unit, values }, axis) => {
        const id = `${title} ${name}`.trim();
        const reliability = point ? reliabilityOf(point)[axis] : 'measured';
        const curve: CycleCurve = {
          variable: { id, section: 'channels', title: id, unit },
          side,
          basis: reliability === 'measured' ? 'stored' : 'estimated',
          warnings: [],
          cycles: cyclesIn(output ? componentOf(output, axis) : values, both[at].samplesPerFrame, own),
        };
        // A model's forces are per kilogram already, although their unit says N.
        return point ? curve : scaledToWeight(curve, bodyMass);
      });
    });
  });
}
