import './timeline.css';
import './facts';
import './playhead';
import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { COMMAND_STATE } from '../commands';
import { commandButtons } from '../panels/commandButtons';
import { SPEEDS } from '../state/playback';
import { ViewerElement } from '../viewerElement';

/** @element */
@customElement('mocap-timeline')
export class Timeline extends ViewerElement {
  protected readonly watches = [...COMMAND_STATE, 'speed'] as const;

  protected override render(): TemplateResult {
    const { viewer } = this;
    const setSpeed = ({ target }: Event): void =>
      viewer.store.set({ speed: SPEEDS[(target as HTMLSelectElement).selectedIndex] });
    return html`
      <mocap-scrubber .viewer=${viewer}></mocap-scrubber>
      <div class="transport" role="toolbar" aria-label=${t`Playback`}>
        ${commandButtons(viewer, 'transport')}
        <select class="fact" aria-label=${t`Speed`} title=${t`Speed ([ and ])`} @change=${setSpeed}>
          ${SPEEDS.map((speed) => html`<option .selected=${live(speed === this.state.speed)}>${speed}×</option>`)}
        </select>
      </div>
      <mocap-readout .viewer=${viewer}></mocap-readout>
      <mocap-facts .viewer=${viewer}></mocap-facts>
    `;
  }
}
