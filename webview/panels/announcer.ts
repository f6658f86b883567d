import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { frameNumberOf } from '../../src/core/model/clip';
import type { WireClip } from '../../src/protocol';
import { itemNameOf } from '../figure/clipFacts';
import { mainClip, selectionOf, type ViewerState } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';

function describePlace(
  clip: WireClip,
  { playing, rest, frameIndex, steered }: Readonly<ViewerState>,
): string {
  if (steered) return '';
  if (playing) return t`Playing`;
  return rest || clip.frameCount === 0 ? t`At rest` : t`Paused on ${frameNumberOf(clip, frameIndex)}`;
}

function describeSelection(clip: WireClip, state: Readonly<ViewerState>): string {
  if (state.selected === undefined) return t`Nothing selected`;
  const others = selectionOf(state).length - 1;
  const name = itemNameOf(clip, state.selected);
  return others > 0 ? t`${name} and ${others} more selected` : t`${name} selected`;
}

/**
 * Tells a screen reader what a key has changed in the picture. Played frames are not told.
 * @element
 */
@customElement('mocap-announcer')
export class Announcer extends ViewerElement {
  protected readonly watches = [
    'playing',
    'seekVersion',
    'rest',
    'selected',
    'alsoSelected',
    'speed',
  ] as const;

  /** A region each, so that just the part that changes is read. */
  protected override render(): TemplateResult {
    const { state } = this;
    const clip = mainClip(state);
    return html`<p aria-live="polite">${clip && describePlace(clip, state)}</p>
      <p aria-live="polite">${clip && describeSelection(clip, state)}</p>
      <p aria-live="polite">${clip && !state.steered ? t`Speed ${state.speed}×` : ''}</p>`;
  }
}
