import { t } from '@vscode/l10n';
import { frameNumberOf } from '../../src/core/model/clip';
import type { WireClip } from '../../src/protocol';
import { secondsAt } from '../figure/clipFacts';
import { integerText } from './integerText';

/** Such as `frame 212 / 484 · 1.76 s`, with a text node for each part that moves, so that playing makes no string. */
export class PlayheadText {
  readonly element = document.createElement('span');
  private readonly frame = new Text();
  private readonly sign = new Text();
  private readonly wholeSeconds = new Text();
  private readonly decimals: readonly Text[];
  private readonly ticksPerSecond: number;

  constructor(readonly clip: WireClip) {
    this.decimals = Array.from({ length: clip.placement.frameRate.value > 100 ? 3 : 2 }, () => new Text());
    this.ticksPerSecond = 10 ** this.decimals.length;
    const total = ` / ${frameNumberOf(clip, clip.frameCount - 1)} · `;
    this.element.append(
      `${t`frame`} `,
      this.frame,
      total,
      this.sign,
      this.wholeSeconds,
      '.',
      ...this.decimals,
      ' s',
    );
  }

  show(frameIndex: number): void {
    const seconds = secondsAt(this.clip, frameIndex);
    let ticks = Math.round(Math.abs(seconds) * this.ticksPerSecond);
    for (let place = this.decimals.length - 1; place >= 0; place--) {
      this.decimals[place].data = integerText(ticks % 10);
      ticks = Math.floor(ticks / 10);
    }
    this.wholeSeconds.data = integerText(ticks);
    this.sign.data = seconds < 0 ? '-' : '';
    this.frame.data = integerText(frameNumberOf(this.clip, frameIndex));
  }
}
