import { t } from '@vscode/l10n';
import { formatShare, POINT_KIND_NAMES } from '../figure/clipFacts';
import type { Figure } from '../figure/figure';
import { markerFacts } from '../markers/markerFacts';

/** What a row of the tree says of its joint or point. While playing, it says nothing of the frame. */
export function describeItem(
  { clip, lacking }: Figure,
  index: number | undefined,
  isPlaying: boolean,
): { swatch?: string; note?: string; hint?: string } {
  if (index === undefined) return {};
  const { figure, placement, frameCount } = clip;
  const isLacking = !isPlaying && lacking[index] === 1;
  if (figure.kind === 'skeleton') {
    const swatch = placement.sides[index];
    const hint = t`This frame has no usable value, so an earlier one stands in.`;
    return isLacking ? { swatch, note: t`held`, hint } : { swatch };
  }
  const { kind, unit, description } = figure.points[index];
  if (kind !== 'marker')
    return { note: unit, hint: t`A stored ${POINT_KIND_NAMES[kind]}, which has no place in the scene.` };
  const missing = figure.missingFrameCounts[index];
  const { roles, derived } = markerFacts(clip);
  const gaps = isLacking
    ? t`Missing in ${missing} of ${frameCount} frames, this one among them`
    : t`Missing in ${missing} of ${frameCount} frames`;
  return {
    swatch: `${roles[index]} ${derived[index] ? 'derived' : ''}`,
    note: missing > 0 ? t`${formatShare(missing, frameCount)} missing` : undefined,
    hint: [description, missing > 0 && gaps].filter(Boolean).join('\n'),
  };
}
