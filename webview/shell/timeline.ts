import './timeline.css';
import './facts';
import './playhead';
import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { SPEEDS, state } from '../state/viewerState';
import { PageElement } from '../ui/element';
import { commandButtons } from './command';
import type { ViewerParts } from './feature';

/** @element */
@customElement('mocap-timeline')
export class Timeline extends PageElement {
  parts!: ViewerParts;

  protected override render(): TemplateResult {
    const setSpeed = ({ target }: Event): void =>
      state.set({ speed: SPEEDS[(target as HTMLSelectElement).selectedIndex] });
    return html`
      <mocap-scrubber .strips=${this.parts.strips}></mocap-scrubber>
      <div class="transport" role="toolbar" aria-label=${t`Playback`}>
        ${commandButtons(this.parts.commands, 'transport')}
        <select class="fact" aria-label=${t`Speed`} title=${t`Speed ([ and ])`} @change=${setSpeed}>
          ${SPEEDS.map((speed) => html`<option .selected=${live(speed === state.speed)}>${speed}×</option>`)}
        </select>
      </div>
      <mocap-readout></mocap-readout>
      <mocap-facts></mocap-facts>
    `;
  }
}
