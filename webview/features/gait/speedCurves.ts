import { t } from '@vscode/l10n';
import { FOOT_SIDES, type FootSide } from '../../../src/core/analysis/gait/gait';
import type { FoundGait, SpeedSpan } from '../../../src/core/queries/gaitAnswer';
import { answers } from '../../state/host';
import type { ChartCurve, CurveMark } from '../plots/chartCurve';
import { gaitEventsOf } from './foundEvents';

export const FOOT_NAMES = { left: t`Left foot`, right: t`Right foot` };

/** The legend's numbers come in chunks of this many frames, where the curve holds just extremes. */
const CHUNK_FRAMES = 1024;

function exactSpeeds(subject: string, side: FootSide): ChartCurve['valueAt'] {
  let chunk: SpeedSpan | undefined;
  return (frameIndex) => {
    const start = frameIndex - (frameIndex % CHUNK_FRAMES);
    if (chunk?.start !== start)
      chunk = answers.get('footSpeeds', { subject, start, end: start + CHUNK_FRAMES, columns: CHUNK_FRAMES });
    return chunk?.[side][frameIndex - start];
  };
}

/** Each foot's speed, with its strikes and toe-offs marked. */
export function speedCurves(found: FoundGait, span: SpeedSpan): ChartCurve[] {
  const { start, framesPerValue } = span;
  const events = gaitEventsOf(found);
  return FOOT_SIDES.map((side) => ({
    title: FOOT_NAMES[side],
    side,
    values: span[side],
    start,
    framesPerValue,
    valueAt: framesPerValue > 1 ? exactSpeeds(found.subject, side) : undefined,
    marks: events
      .filter((event) => event.side === side)
      .map(({ frame, kind }): CurveMark => ({
        frameIndex: frame,
        points: kind === 'strike' ? 'down' : 'up',
      })),
  }));
}
