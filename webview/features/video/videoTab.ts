import './video.css';
import { signal } from '@preact/signals-core';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { WireClip } from '../../../src/protocol';
import { CONVERTED_SUFFIX, type WireVideo } from '../../../src/protocol/video';
import { secondsAt } from '../../figure/clipFacts';
import { post } from '../../state/host';
import { playback } from '../../state/playback';
import { mainClip, state } from '../../state/viewerState';
import { icon, messageCard, primaryButton, SPINNER, toolButton } from '../../ui/controls';
import { defineElement, PageElement, whileConnected } from '../../ui/element';
import { offsetField } from '../../ui/fields';
import { follow } from '../../ui/signals';
import { type PlayerStatus, VideoPlayer } from './player';
import { chooseVideo, mainVideo, setOffset } from './state';

/** Names that mean the same within double quotes in every shell. */
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._+#()-]*$/u;

const player = signal<VideoPlayer>();

/** Frequent key frames make stepping backwards quick. */
function conversionCommand(title: string, playsH264: boolean): string {
  const input = PLAIN_NAME.test(title) ? title : 'VIDEO';
  const [codec, extension] = playsH264 ? ['libx264', 'mp4'] : ['libvpx -b:v 8M', 'webm'];
  const output = `${input.replace(/\.[^.]*$/, '')}${CONVERTED_SUFFIX}.${extension}`;
  return `ffmpeg -i "${input}" -c:v ${codec} -pix_fmt yuv420p -g 15 -an "${output}"`;
}

function failureCard({ title }: WireVideo, status: PlayerStatus & { kind: 'failed' }): TemplateResult {
  const command = conversionCommand(title, status.playsH264);
  return messageCard(
    'warning',
    t`The video cannot be played`,
    t`${status.reason} Convert it with FFmpeg, then choose the copy:`,
    html`<div class="command">
        <code>${command}</code
        >${toolButton('copy', t`Copy the command`, () => post({ type: 'copy', text: command }))}
      </div>
      ${primaryButton(t`Choose a Video…`, chooseVideo)}`,
  );
}

/** Apart from the tab, as it changes with every picture. */
defineElement('mocap-video-status', () => {
  const { video, status } = player.value ?? {};
  if (!video || !status) return nothing;
  const shown = status.value;
  if (shown.kind === 'failed') return failureCard(video, shown);
  if (shown.kind === 'loading') return messageCard(SPINNER, t`Reading ${video.title}…`, '');
  if (shown.kind === 'shown')
    return html`<span class="time floating">${t`${shown.seconds.toFixed(3)} s`}</span>`;
  const title = shown.kind === 'before' ? t`The video has not started` : t`The video has ended`;
  return messageCard('device-camera-video', title, t`If it should show this frame, change its offset.`);
});

function controls(clip: WireClip, video: WireVideo): TemplateResult {
  const { title } = video;
  const hint = t`When it starts, in the trial's time. Up and Down move it by a frame.`;
  return html`<div class="controls">
    <button class="title" title=${t`${title}. Choose another video`} @click=${chooseVideo}>
      <span class="cut">${title}</span>${icon('chevron-down')}
    </button>
    ${offsetField(video, clip.placement.frameRate.value, hint, setOffset)}
    ${toolButton('pin', t`Start the video at this frame`, () => setOffset(secondsAt(clip, state.frameIndex)))}
  </div>`;
}

/**
 * The video is read just while this is on the page.
 * @element
 */
@customElement('mocap-video')
export class VideoTab extends PageElement {
  private readonly canvas = document.createElement('canvas');

  constructor() {
    super();
    whileConnected(this, () => {
      const stops = [
        follow(() => this.followPlayhead()),
        playback.waitWhile(() => player.peek()?.isLate === true),
      ];
      return () => {
        for (const stop of stops) stop();
        player.peek()?.dispose();
        player.value = undefined;
      };
    });
  }

  protected override render(): TemplateResult | typeof nothing {
    const [clip, video] = [mainClip(), mainVideo()];
    if (!clip || !video) return nothing;
    return html`<div class="picture">
        <div role="img" aria-label=${video.title}>${this.canvas}</div>
        <mocap-video-status></mocap-video-status>
      </div>
      ${controls(clip, video)}`;
  }

  private followPlayhead(): void {
    const [clip, video] = [mainClip(), mainVideo()];
    if (video?.id !== player.peek()?.video.id) {
      player.peek()?.dispose();
      player.value = video && new VideoPlayer(video, this.canvas);
    }
    if (clip && video) player.peek()?.show(secondsAt(clip, state.frameIndex) - video.offsetSeconds);
  }
}
