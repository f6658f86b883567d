import { t } from '@vscode/l10n';
import { html } from 'lit';
import { frameNumberOf } from '../../src/core/model/clip';
import type { WireClip } from '../../src/protocol';
import { itemNameOf } from '../figure/clipFacts';
import { mainClip, selectedItems, state } from '../state/viewerState';
import { defineElement } from '../ui/element';

function describePlace(clip: WireClip): string {
  if (state.steered) return '';
  if (state.playing) return t`Playing`;
  return state.rest || clip.frameCount === 0
    ? t`At rest`
    : t`Paused on ${frameNumberOf(clip, state.frameIndex)}`;
}

function describeSelection(clip: WireClip): string {
  if (state.selected === undefined) return t`Nothing selected`;
  const others = selectedItems().length - 1;
  const name = itemNameOf(clip, state.selected);
  return others > 0 ? t`${name} and ${others} more selected` : t`${name} selected`;
}

/** Announces what a key has changed in the picture, but not each played frame. Just the region that changes is read. */
defineElement('mocap-announcer', () => {
  const clip = mainClip();
  return html`<p aria-live="polite">${clip && describePlace(clip)}</p>
    <p aria-live="polite">${clip && describeSelection(clip)}</p>
    <p aria-live="polite">${clip && !state.steered ? t`Speed ${state.speed}×` : ''}</p>`;
});
