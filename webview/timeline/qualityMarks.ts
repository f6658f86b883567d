import './qualityMarks.css';
import { html, type TemplateResult } from 'lit';
import type { WireClip } from '../../src/protocol';
import type { ViewerState } from '../state/viewerState';
import { trackShare } from './eventMarks';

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
          .style=${`--from: ${trackShare(start, clip)}; --to: ${trackShare(end - 1, clip)}`}
        ></i>`,
    );
}
