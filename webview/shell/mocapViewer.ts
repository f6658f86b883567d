import './layout.css';
import './announcer';
import './panes';
import './timeline';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Vector3 } from 'three';
import { listenToPointer } from '../scene/pointer';
import { activeScene, SceneView } from '../scene/sceneView';
import { post } from '../state/host';
import { playback } from '../state/playback';
import { isSideOpen, mainClip, posedFigure, state } from '../state/viewerState';
import { PageElement } from '../ui/element';
import { follow } from '../ui/signals';
import { onMotionPreferenceChange, prefersReducedMotion } from '../ui/theme';
import { keyList, runKey } from './command';
import type { ViewerParts } from './feature';
import type { PaneTab } from './panes';
import { sceneMessage } from './sceneMessage';
import { toolbar } from './toolbar';

const NARROW_PIXELS = 620;

/** The page: toolbar, scene, side pane and timeline. Its data attributes say what is on screen. */
@customElement('mocap-viewer')
export class MocapViewer extends PageElement {
  /** Set before the element is attached. */
  parts!: ViewerParts;
  /** For a console or a test of the page. */
  readonly viewer = { state, playback };

  /** A point on a joint's bone or on a marker, in CSS pixels of the frame; nothing if it is out of view. */
  screenPositionOf(index: number): { x: number; y: number } | undefined {
    const at = new Vector3();
    if (!activeScene.value?.locate(index, at)) return undefined;
    const { left, top } = this.find('canvas.scene').getBoundingClientRect();
    return { x: left + at.x, y: top + at.y };
  }

  protected override render(): TemplateResult {
    const clip = mainClip();
    const { commands, badges, floats, sideTabs, bottomTabs } = this.parts;
    return html`
      ${toolbar(commands)}
      <div class="viewport">
        <canvas
          class="scene"
          tabindex="0"
          role="application"
          aria-description=${t`Space plays, Left and Right step, and ? lists the keys.`}
          aria-label=${clip ? t`3D view of ${clip.title}` : t`3D view`}
        ></canvas>
        <canvas class="overlay" aria-hidden="true"></canvas>
        <div class="corner">${badges.map((badge) => badge())}</div>
        ${floats.map((float) => float())}
        <div class="tooltip floating" role="tooltip" hidden></div>
        ${sceneMessage(this.sceneTab)} ${state.keysOpen && clip ? keyList(commands) : nothing}
      </div>
      ${isSideOpen() ? html`<mocap-side-pane .tabs=${sideTabs}></mocap-side-pane>` : nothing}
      ${state.steered ? nothing : html`<mocap-bottom-pane .tabs=${bottomTabs}></mocap-bottom-pane>`}
      ${clip && !state.steered ? html`<mocap-timeline .parts=${this.parts}></mocap-timeline>` : nothing}
      <mocap-announcer class="unseen"></mocap-announcer>
    `;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const measure = (): void =>
      state.set({
        narrow: innerWidth < NARROW_PIXELS,
        visible: !document.hidden && innerWidth > 0 && innerHeight > 0,
        reducedMotion: prefersReducedMotion(),
      });
    measure();
    window.addEventListener('resize', measure);
    document.addEventListener('visibilitychange', measure);
    onMotionPreferenceChange(measure);
    window.addEventListener('keydown', (event) => runKey(this.parts.commands, event));
    follow(() => {
      this.dataset.playing = String(state.playing);
      if (state.message) this.dataset.state = state.message.type;
    });
    follow(() => {
      if (state.graphics !== 'working') this.publishPicture();
    });
  }

  protected override updated(): void {
    this.classList.toggle('narrow', state.narrow);
    this.classList.toggle('sceneless', state.bottomTab !== undefined && this.sceneTab !== undefined);
  }

  protected override firstUpdated(): void {
    const canvas = this.find<HTMLCanvasElement>('canvas.scene');
    try {
      const view = new SceneView(canvas, this.find('canvas.overlay'), this.parts, () =>
        this.publishPicture(),
      );
      listenToPointer(view, canvas, this.find('.tooltip'));
      activeScene.value = view;
    } catch (error) {
      post({ type: 'failure', message: `The 3D view did not start: ${String(error)}` });
      state.set({ graphics: 'unavailable' });
    }
  }

  private get sceneTab(): PaneTab | undefined {
    return this.parts.bottomTabs.find((tab) => tab.replacesScene?.(mainClip()));
  }

  private find<Part extends HTMLElement>(selector: string): Part {
    const part = this.querySelector<Part>(selector);
    if (!part) throw new Error(`The viewer has no ${selector}.`);
    return part;
  }

  /** Runs after drawing, so that the attributes never run ahead of the pixels. */
  private publishPicture(): void {
    const { message, selected } = state;
    const figure = posedFigure();
    Object.assign(this.dataset, {
      state: message?.type ?? (figure?.shown === undefined ? 'loading' : 'ready'),
      source: figure?.clip.source ?? '',
      revision: figure?.shownRevision ?? '',
      frame: figure?.shown ?? '',
      selected: (figure && selected) ?? '',
      waitingForMeshes: state.waitingForMeshes,
    });
  }
}
