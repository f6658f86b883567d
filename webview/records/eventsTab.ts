import { html, type TemplateResult } from 'lit';
import { frameNumberOf } from '../../src/core/model/clip';
import type { WireClip } from '../../src/protocol';
import { eventsOf } from '../figure/clipFacts';
import { eventName, eventSide, isInside } from '../timeline/eventMarks';
import type { Viewer } from '../viewer';

export function eventsTab({ playback }: Viewer, clip: WireClip): TemplateResult {
  const events = eventsOf(clip);
  if (events.length === 0) return html`<p class="empty">This trial has no events.</p>`;
  return html`<div class="events">
    ${events.map((event) => {
      const inside = isInside(event, clip);
      return html`<button
        class="row"
        title="${eventName(event)}: ${inside ? `frame ${frameNumberOf(clip, Math.round(event.frameIndex))}` : 'outside the trial'}"
        ?disabled=${!inside}
        @click=${() => playback.seek(event.frameIndex)}
      >
        <i class="swatch ${eventSide(event)}"></i>
        <span class="name">${eventName(event)}</span>
        <span class="note">${event.time.toFixed(3)} s</span>
      </button>`;
    })}
  </div>`;
}
