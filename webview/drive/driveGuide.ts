import './drive.css';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { icon } from '../panels/icon';
import { ViewerElement } from '../viewerElement';

/** Metres a second, and radians a second. */
const LEAST_WALK = 0.25;
const LEAST_RUN = 2.1;
const LEAST_TURN = 0.15;

/** What the character is doing, and the keys that steer it. */
@customElement('mocap-drive-guide')
export class DriveGuide extends ViewerElement {
  protected readonly watches = ['pace', 'trainedSpeeds', 'recordedSeconds'] as const;

  protected override render(): TemplateResult {
    const { pace, recordedSeconds, trainedSpeeds: [least, greatest] = [0, LEAST_RUN] } = this.state;
    const runs = greatest >= LEAST_RUN;
    const lacking = [least >= LEAST_WALK && 'stop', !runs && 'run'].filter(Boolean).join(' or ');
    const gait = pace.speed < LEAST_WALK ? 'Standing' : pace.speed < LEAST_RUN ? 'Walking' : 'Running';
    const turn =
      Math.abs(pace.turn) < LEAST_TURN
        ? nothing
        : html`<span>${pace.turn > 0 ? 'left' : 'right'} ${Math.abs(pace.turn).toFixed(1)} rad/s</span>`;
    return html`<p class="readout">
        <b>${gait}</b> <span>${Math.max(0, pace.speed).toFixed(1)} m/s</span> ${turn}
      </p>
      <dl aria-label="Steering keys">
        <dt><kbd>↑</kbd> <kbd>W</kbd></dt>
        <dd>walk</dd>
        <dt><kbd>←</kbd> <kbd>→</kbd> <kbd>A</kbd> <kbd>D</kbd></dt>
        <dd>turn</dd>
        <dt><kbd>Shift</kbd></dt>
        <dd>${runs ? 'run' : 'faster'}</dd>
        <dt><kbd>Space</kbd></dt>
        <dd>${recordedSeconds === undefined ? 'record' : 'stop and save'}</dd>
      </dl>
      <p class="limits" ?hidden=${!lacking}>
        Trained on ${least.toFixed(1)} to ${greatest.toFixed(1)}&nbsp;m/s, so it does not ${lacking}.
      </p>
      <p class="recording" role="timer" ?hidden=${recordedSeconds === undefined}>
        ${icon('circle-filled')} Recording ${recordedSeconds} s
      </p>`;
  }
}
