import './layout.css';
import './capture/capturePanel';
import './drive/driveGuide';
import './lab/plateNotes';
import './panels/announcer';
import './panels/bottomPane';
import './panels/legend';
import './panels/sidePane';
import './records/markerCard';
import './timeline/timeline';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Vector3 } from 'three';
import { COMMAND_STATE } from './commands';
import { runKey } from './keyboard';
import { keyList } from './panels/keyList';
import { sceneMessage } from './panels/sceneMessage';
import { toolbar } from './panels/toolbar';
import { isPlotsOnly } from './plots/plottedSources';
import { onMotionPreferenceChange, prefersReducedMotion } from './reducedMotion';
import { listenToPointer } from './scene/pointer';
import { SceneView } from './scene/sceneView';
import { isSideOpen, mainClip, mainFigure } from './state/viewerState';
import { integerText } from './timeline/integerText';
import { ViewerElement } from './viewerElement';

const NARROW_PIXELS = 620;

type Published = string | number | boolean;

/** The page: toolbar, scene, side pane and timeline. Its data attributes say what is on screen. */
@customElement('mocap-viewer')
export class MocapViewer extends ViewerElement {
  protected readonly watches = COMMAND_STATE;
  private view?: SceneView;
  private readonly published = new Map<string, Published>();

  /** A point on a joint's bone or on a marker, in CSS pixels of the frame; nothing if it is out of view. */
  screenPositionOf(index: number): { x: number; y: number } | undefined {
    const at = new Vector3();
    if (!this.view?.locate(index, at)) return undefined;
    const { left, top } = this.find('canvas.scene').getBoundingClientRect();
    return { x: left + at.x, y: top + at.y };
  }

  protected override render(): TemplateResult {
    const { viewer, state } = this;
    const clip = mainClip(state);
    return html`
      ${toolbar(viewer)}
      <div class="viewport">
        <canvas
          class="scene"
          tabindex="0"
          role="application"
          aria-description=${t`Space plays, Left and Right step, and ? lists the keys.`}
          aria-label=${clip ? t`3D view of ${clip.title}` : t`3D view`}
        ></canvas>
        <canvas class="overlay" aria-hidden="true"></canvas>
        <mocap-marker-card .viewer=${viewer}></mocap-marker-card>
        <mocap-legend .viewer=${viewer}></mocap-legend>
        <mocap-capture .viewer=${viewer}></mocap-capture>
        ${state.steered ? html`<mocap-drive-guide .viewer=${viewer}></mocap-drive-guide>` : nothing}
        <div class="tooltip" role="tooltip" hidden></div>
        ${sceneMessage(viewer)} ${state.keysOpen && clip ? keyList(viewer) : nothing}
        <mocap-plate-notes .viewer=${viewer}></mocap-plate-notes>
      </div>
      ${isSideOpen(state) ? html`<mocap-side-pane .viewer=${viewer}></mocap-side-pane>` : nothing}
      ${state.steered ? nothing : html`<mocap-bottom-pane .viewer=${viewer}></mocap-bottom-pane>`}
      ${clip && !state.steered ? html`<mocap-timeline .viewer=${viewer}></mocap-timeline>` : nothing}
      <mocap-announcer class="unseen" .viewer=${viewer}></mocap-announcer>
    `;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { store } = this.viewer;
    const measure = (): void =>
      store.set({
        narrow: innerWidth < NARROW_PIXELS,
        visible: !document.hidden && innerWidth > 0 && innerHeight > 0,
        reducedMotion: prefersReducedMotion(),
      });
    measure();
    window.addEventListener('resize', measure);
    document.addEventListener('visibilitychange', measure);
    onMotionPreferenceChange(measure);
    window.addEventListener('keydown', (event) => runKey(this.viewer, event));
    store.watch(['message', 'playing'], () => this.publishStatus());
    store.watch(['figures', 'poseVersion', 'selected', 'graphics'], () => {
      if (store.state.graphics !== 'working') this.publishPicture();
    });
    this.publishStatus();
  }

  protected override updated(): void {
    this.classList.toggle('narrow', this.state.narrow);
    this.classList.toggle(
      'sceneless',
      this.state.bottomTab !== undefined && isPlotsOnly(mainClip(this.state)),
    );
  }

  protected override firstUpdated(): void {
    const { viewer } = this;
    const canvas = this.find<HTMLCanvasElement>('canvas.scene');
    try {
      this.view = new SceneView(viewer, canvas, this.find('canvas.overlay'), () => this.publishPicture());
    } catch (error) {
      viewer.post({ type: 'failure', message: `The 3D view did not start: ${String(error)}` });
      return viewer.store.set({ graphics: 'unavailable' });
    }
    viewer.camera = this.view.rig;
    viewer.scene = this.view;
    listenToPointer(viewer, this.view, canvas, this.find('.tooltip'));
  }

  private find<Part extends HTMLElement>(selector: string): Part {
    const part = this.querySelector<Part>(selector);
    if (!part) throw new Error(`The viewer has no ${selector}.`);
    return part;
  }

  private publishStatus(): void {
    const { message, playing } = this.state;
    this.publish('data-playing', playing);
    if (message) this.publish('data-state', message.type);
  }

  /** Runs after drawing, so that the attributes never run ahead of the pixels. */
  private publishPicture(): void {
    const { message, selected } = this.state;
    const figure = mainFigure(this.state);
    this.publish('data-state', message?.type ?? (figure?.shown === undefined ? 'loading' : 'ready'));
    this.publish('data-source', figure?.clip.source);
    this.publish('data-revision', figure?.shownRevision);
    this.publish('data-frame', figure?.shown);
    this.publish('data-selected', figure && selected);
  }

  private publish(attribute: string, value: Published = ''): void {
    if (this.published.get(attribute) === value) return;
    this.published.set(attribute, value);
    this.setAttribute(attribute, typeof value === 'number' ? integerText(value) : String(value));
  }
}
