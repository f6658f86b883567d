import './drive.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { icon } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { driveState } from './state';

/** Metres a second, and radians a second. */
const MIN_WALK = 0.25;
const MIN_RUN = 2.1;
const MIN_TURN = 0.15;

/**
 * What the character is doing, and the keys that steer it.
 * @element
 */
@customElement('mocap-drive-guide')
export class DriveGuide extends PageElement {
  protected override render(): TemplateResult {
    const { pace, recordedSeconds, trainedSpeeds: [least, greatest] = [0, MIN_RUN] } = driveState;
    const runs = greatest >= MIN_RUN;
    const stops = least < MIN_WALK;
    const lacking = stops ? t`run` : runs ? t`stop` : t`stop or run`;
    const turnRate = Math.abs(pace.turn).toFixed(1);
    const gait = pace.speed < MIN_WALK ? t`Standing` : pace.speed < MIN_RUN ? t`Walking` : t`Running`;
    const turn =
      Math.abs(pace.turn) < MIN_TURN
        ? nothing
        : html`<span>${pace.turn > 0 ? t`left ${turnRate} rad/s` : t`right ${turnRate} rad/s`}</span>`;
    return html`<p class="readout">
        <b>${gait}</b> <span>${Math.max(0, pace.speed).toFixed(1)} m/s</span> ${turn}
      </p>
      <dl aria-label=${t`Steering keys`}>
        <dt><kbd>↑</kbd> <kbd>W</kbd></dt>
        <dd>${t`walk`}</dd>
        <dt><kbd>←</kbd> <kbd>→</kbd> <kbd>A</kbd> <kbd>D</kbd></dt>
        <dd>${t`turn`}</dd>
        <dt><kbd>Shift</kbd></dt>
        <dd>${runs ? t`run` : t`faster`}</dd>
        <dt><kbd>Space</kbd></dt>
        <dd>${recordedSeconds === undefined ? t`record` : t`stop and save`}</dd>
      </dl>
      <p class="limits" ?hidden=${stops && runs}>
        ${t`Trained on ${least.toFixed(1)} to ${`${greatest.toFixed(1)}\u00a0m/s`}, so it does not ${lacking}.`}
      </p>
      <p class="recording" role="timer" ?hidden=${recordedSeconds === undefined}>
        ${icon('circle-filled')} ${t`Recording ${recordedSeconds ?? 0} s`}
      </p>`;
  }
}
