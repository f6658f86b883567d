import { computed } from '@preact/signals-core';
import { t } from '@vscode/l10n';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { counted } from '../../../src/core/formats/text/phrases';
import { frameNumberOf } from '../../../src/core/model/clip';
import type { WireClip } from '../../../src/protocol';
import { eventsOf, isEditable } from '../../figure/clipFacts';
import { eventName, eventSide, isInside, type WireEvent } from '../../shell/timelineMarks';
import { post, promptForEdit } from '../../state/host';
import { playback } from '../../state/playback';
import { mainClip, state } from '../../state/viewerState';
import { actOnKey, icon, toolButton } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { cellInput, rowBeside, tabSeparated } from './cellInput';
import { deleteEvent, moveEventToFrame, readTypedFrame, readTypedTime } from './eventEdits';

type Field = 'Time' | 'Frame';

const frameOf = (event: WireEvent, clip: WireClip): string =>
  String(frameNumberOf(clip, Math.round(event.frameIndex)));

/** The last that the playhead has reached. */
const currentEvent = computed(() =>
  eventsOf(mainClip()).findLast(({ frameIndex }) => frameIndex < state.frameIndex + 0.5),
);

function onRowKey(press: KeyboardEvent, clip: WireClip, event: WireEvent): void {
  const row = (press.target as HTMLElement).closest('tr');
  const focusRow = (step: 1 | -1): void => rowBeside(row, step)?.querySelector('button')?.focus();
  actOnKey(press, {
    ArrowUp: () => focusRow(-1),
    ArrowDown: () => focusRow(1),
    Delete: () => isEditable(clip) && deleteEvent(clip, event.index),
  });
}

/**
 * The events by time. The bar's buttons act on the picked row.
 * @element
 */
@customElement('mocap-events')
export class EventsTab extends PageElement {
  /** An index into the trial's list, which holds while the number of events does. */
  @property({ state: true }) private picked?: number;
  @property({ state: true }) private refusal?: {
    readonly event: number;
    readonly field: Field;
    readonly complaint: string;
  };
  private eventCount = 0;

  protected override update(changed: PropertyValues): void {
    const { length } = eventsOf(mainClip());
    if (length !== this.eventCount) this.picked = this.refusal = undefined;
    this.eventCount = length;
    // A row loses the focus when it changes places or goes.
    const focused = this.querySelector<HTMLElement>(':focus');
    super.update(changed);
    if (!focused || (focused === document.activeElement && !focused.matches(':disabled'))) return;
    (focused.isConnected && !focused.matches(':disabled') ? focused : this.querySelector('button'))?.focus();
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('refusal')) this.querySelector('.refusal')?.scrollIntoView({ block: 'nearest' });
  }

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (!clip) return nothing;
    const empty = html`<p class="empty">${t`This trial has no events.`}</p>`;
    return html`<div class="records column">
      ${this.bar(clip)}
      <div class="scroller">${eventsOf(clip).length > 0 ? this.table(clip) : empty}</div>
    </div>`;
  }

  private bar(clip: WireClip): TemplateResult {
    const events = eventsOf(clip);
    const picked = events.find(({ index }) => index === this.picked);
    const copy = (): void => {
      const rows = events.map((event) => [
        event.label,
        event.context,
        String(event.time),
        frameOf(event, clip),
      ]);
      post({ type: 'copy', text: tabSeparated([['Label', 'Context', 'Time (s)', 'Frame'], ...rows]) });
    };
    const edits = [
      toolButton('add', t`Add an event at the playhead`, () => promptForEdit('addEvents')),
      toolButton(
        'location',
        t`Move the event to the playhead`,
        picked && (() => moveEventToFrame(clip, picked.index, state.frameIndex)),
      ),
      toolButton('trash', t`Delete the event`, picked && (() => deleteEvent(clip, picked.index))),
    ];
    return html`<div class="tools" role="toolbar" aria-label=${t`Events`}>
      <span class="note">${counted(events.length, 'event')}</span>
      ${isEditable(clip) ? edits : nothing}
      ${toolButton('copy', t`Copy the events`, events.length > 0 ? copy : undefined)}
    </div>`;
  }

  private table(clip: WireClip): TemplateResult {
    const events = eventsOf(clip);
    const tabStop = this.picked ?? events[0].index;
    return html`<table class="event-table" aria-label=${t`Events`}>
      <thead>
        <tr>
          <th scope="col">${t`Label`}</th>
          <th scope="col">${t`Context`}</th>
          <th scope="col">${t`Time (s)`}</th>
          <th scope="col">${t`Frame`}</th>
        </tr>
      </thead>
      <tbody>
        ${repeat(
          events,
          ({ index }) => index,
          (event) => this.row(clip, event, event.index === tabStop),
        )}
      </tbody>
    </table>`;
  }

  private row(clip: WireClip, event: WireEvent, isTabStop: boolean): TemplateResult {
    const name = eventName(event);
    const inside = isInside(event, clip);
    const jump = (): void => {
      this.picked = event.index;
      if (inside) playback.seek(event.frameIndex);
    };
    const refusal = this.refusal?.event === event.index ? this.refusal : undefined;
    const cell = (field: Field, value: string): TemplateResult =>
      cellInput({
        value,
        label: field === 'Time' ? t`Time of ${name}` : t`Frame of ${name}`,
        isTabStop,
        isRefused: refusal?.field === field,
        editing: isEditable(clip)
          ? {
              revision: clip.revision,
              read: (typed) => (field === 'Time' ? readTypedTime : readTypedFrame)(clip, event.index, typed),
              complain: (complaint) =>
                (this.refusal = complaint ? { event: event.index, field, complaint } : undefined),
            }
          : undefined,
      });
    const complaintRow =
      refusal &&
      html`<tr class="refusal">
        <td colspan="4"><p class="complaint" role="alert">${icon('error')}${refusal.complaint}</p></td>
      </tr>`;
    return html`<tr
        class="${event.index === this.picked ? 'chosen' : ''} ${inside ? '' : 'outside'}"
        aria-current=${event === currentEvent.value}
        title=${[name, event.subject, event.description, !inside && t`Outside the trial`].filter(Boolean).join('\n')}
        @focusin=${() => queueMicrotask(() => (this.picked = event.index))}
      >
        <td @click=${jump}>
          <button
            tabindex=${isTabStop ? 0 : -1}
            @keydown=${(press: KeyboardEvent) => onRowKey(press, clip, event)}
          >
            <i class="swatch ${eventSide(event)}"></i><span class="cut">${event.label || t`Event`}</span>
          </button>
        </td>
        <td class="cut" @click=${jump}>${event.context}</td>
        <td>${cell('Time', event.time.toFixed(3))}</td>
        <td>${cell('Frame', frameOf(event, clip))}</td>
      </tr>
      ${complaintRow}`;
  }
}
