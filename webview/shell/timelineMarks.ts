import './timeline.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { clamp } from '../../src/core/model/arithmetic';
import { eventMeaning } from '../../src/core/model/eventNames';
import type { FrameSpan } from '../../src/core/model/frames';
import type { Side } from '../../src/core/model/placement';
import type { WireClip, WireMarkers } from '../../src/protocol';
import { eventsOf, isEditable } from '../figure/clipFacts';
import type { ViewerState } from '../state/viewerState';

export type WireEvent = WireMarkers['events'][number];

export function eventName({ context, label }: WireEvent): string {
  return `${context} ${label}`.trim() || t`Event`;
}

export function eventTitle(event: WireEvent): string {
  return `${eventName(event)}, ${event.time.toFixed(3)} s`;
}

export function eventSide(event: WireEvent): Side {
  return eventMeaning(event).side ?? 'centre';
}

export function isInside({ frameIndex }: WireEvent, { frameCount }: WireClip): boolean {
  return frameIndex >= -0.5 && frameIndex < frameCount - 0.5;
}

/** How far along the track a frame lies, from 0 to 1. */
export function trackShare(frameIndex: number, { frameCount }: WireClip): number {
  return clamp(frameIndex / Math.max(1, frameCount - 1), 0, 1);
}

/** Where a span's first and last frames lie along the track. */
export function spanStyle({ start, end }: FrameSpan, clip: WireClip): string {
  return `--from: ${trackShare(start, clip)}; --to: ${trackShare(end - 1, clip)}`;
}

/** Marks for events, the left side's above the track and the others below it, and ticks for problems. */
export function eventMarks(clip: WireClip): TemplateResult[] {
  const mark = (kind: string, frameIndex: number, title: string, movableEvent?: number): TemplateResult =>
    html`<i
      class="mark ${kind}"
      data-frame-index=${frameIndex}
      data-event=${movableEvent ?? nothing}
      title=${title}
      .style=${`--at: ${trackShare(frameIndex, clip)}`}
    ></i>`;
  return [
    ...clip.problems.flatMap(({ frameIndex, severity, message }) =>
      frameIndex === undefined ? [] : [mark(`problem ${severity}`, frameIndex, message)],
    ),
    ...eventsOf(clip)
      .filter((event) => isInside(event, clip))
      .map((event) =>
        mark(
          `event ${eventSide(event)}`,
          event.frameIndex,
          eventTitle(event),
          isEditable(clip) ? event.index : undefined,
        ),
      ),
  ];
}

type Quality = ViewerState['quality'];

/** After an edit, the previous revision's findings stand until the next scan ends, so that nothing flickers. */
export function qualityOf(clip: WireClip, quality: Quality): NonNullable<Quality>['findings'] {
  return quality?.source === clip.source
    ? quality.findings.filter(({ start }) => start < clip.frameCount)
    : [];
}

/** A bar under the track for each finding, as long as its frames. Short ones come last, and so lie on top. */
export function qualityMarks(clip: WireClip, quality: Quality): TemplateResult[] {
  return qualityOf(clip, quality)
    .filter(({ start, end }) => end > start)
    .toSorted((a, b) => b.end - b.start - (a.end - a.start))
    .map(
      ({ start, end, severity, message }) =>
        html`<i
          class="quality ${severity}"
          data-frame-index=${start}
          title=${message}
          .style=${spanStyle({ start, end }, clip)}
        ></i>`,
    );
}
