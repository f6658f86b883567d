import { t } from '@vscode/l10n';
import type { TrialEvent } from '../model/markerTrial';
import type { ExportSource } from './exporter';

/** A trial's events. Under a rate other than the file's, each stays on its frame and so changes its time. */
export function retimedEvents({ clip, stage }: ExportSource): {
  events: readonly TrialEvent[];
  notes: string[];
} {
  const events = clip.kind === 'markers' ? clip.events : [];
  const factor = clip.frameRate.value / stage.frameRate.value;
  if (factor === 1 || events.length === 0) return { events, notes: [] };
  return {
    events: events.map((event) => ({ ...event, time: event.time * factor })),
    notes: [t`Events stay on their frames, so their times follow the rate that you gave.`],
  };
}
