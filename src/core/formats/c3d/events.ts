import { t } from '@vscode/l10n';
import type { FrameEvent, TrialEvent } from '../../model/clipBase';
import { type C3dHeader, WORD_MAX } from './c3dFile';
import { HEADER_OFFSETS } from './header';
import { shortestFloat } from './numbers';
import type { Parameters } from './parameters';
import type { Report } from './problems';

/** All that EVENT:USED can count as an integer. */
const MAX_EVENTS = WORD_MAX;

/** A time as EVENT:TIMES stores it. */
export function minutesAndSeconds(time: number): [number, number] {
  return [Math.trunc(time / 60), time % 60];
}

/** A time is stored in single precision, so one within that rounding of a frame lies on it. */
function frameAt(time: number, frameRate: number): number {
  const elapsed = time * frameRate;
  const whole = Math.round(elapsed);
  return (Math.abs(elapsed - whole) <= Math.abs(whole) * 2 ** -22 ? whole : elapsed) + 1;
}

/** The header's events, then the EVENT group's, each in stored order. */
export function readEvents(
  header: C3dHeader,
  parameters: Parameters,
  report: Report,
  frameRate: number,
): FrameEvent[] {
  const labels = parameters.stringList('EVENT:LABELS');
  const contexts = parameters.stringList('EVENT:CONTEXTS');
  const descriptions = parameters.stringList('EVENT:DESCRIPTIONS');
  const subjects = parameters.stringList('EVENT:SUBJECTS');
  const times = parameters.numberList('EVENT:TIMES');
  const timed = Math.floor(times.length / 2);
  const stated = parameters.count('EVENT:USED') ?? timed;
  const used = timed > MAX_EVENTS ? Math.min(stated, MAX_EVENTS) : stated;
  const offset = parameters.offsetOf('EVENT:USED', HEADER_OFFSETS.eventTimes);
  if (used < stated)
    report(
      'bad-events',
      offset,
      t`Found more than ${MAX_EVENTS} events, which is the limit. The others are left out.`,
    );

  const events: TrialEvent[] = header.events.map(({ label, time }) => ({ label, context: '', time }));
  for (let index = 0; index < Math.min(used, timed); index++) {
    events.push({
      label: labels[index] ?? '',
      context: contexts[index] ?? '',
      time: times[index * 2] * 60 + shortestFloat(times[index * 2 + 1]),
      ...(descriptions[index] && { description: descriptions[index] }),
      ...(subjects[index] && { subject: subjects[index] }),
    });
  }
  const usable = events.filter(({ time }) => Number.isFinite(time));
  const declared = header.events.length + used;
  if (usable.length < declared) {
    report(
      'bad-events',
      offset,
      t`${usable.length} events have a time; expected ${declared}. The others are left out.`,
    );
  }
  return usable.map((event) => ({ ...event, frame: frameAt(event.time, frameRate) }));
}
