import { Group, Scene, WebGLRenderer, type PerspectiveCamera, type Vector3 } from 'three';
import type { Figure } from '../figure/figure';
import { mainFigure, type ViewerState } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { CameraRig } from './cameraRig';
import type { Layer, SceneFrame, Subject } from './layer';
import { FIGURE_LAYERS, SCENE_LAYERS } from './layerList';
import { onThemeChange, readPalette } from './palette';
import { pickerAt } from './pickerAt';
import { toScreen } from './projection';

const MOST_PIXEL_RATIO = 2;

interface Mounted {
  readonly layer: Layer;
  /** Absent for a scene layer. */
  readonly figure?: Figure;
  readonly unwatch: () => void;
}

/** Draws the layers when something has changed, and at no other time. */
export class SceneView implements SceneFrame {
  readonly rig: CameraRig;
  palette = readPalette();
  width = 0;
  height = 0;

  private readonly renderer: WebGLRenderer;
  private readonly overlay: CanvasRenderingContext2D | null;
  private readonly scene = new Scene();
  private readonly content = new Group();
  private mounted: Mounted[] = [];
  private mountedFigures: readonly Figure[] = [];
  private drawRequest: number | undefined;

  /** Throws where the browser has no WebGL 2. */
  constructor(
    private readonly viewer: Viewer,
    private readonly canvas: HTMLCanvasElement,
    overlay: HTMLCanvasElement,
    private readonly onDrawn: () => void,
  ) {
    const { store } = viewer;
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.overlay = overlay.getContext('2d');
    this.rig = new CameraRig(canvas, store, this.redraw);
    this.scene.add(this.content);
    for (const create of SCENE_LAYERS) this.mount(create(viewer));

    store.watch(
      [
        'message',
        'figures',
        'poseVersion',
        'answerVersion',
        'selected',
        'alsoSelected',
        'hovered',
        'camera',
        'graphics',
        'visible',
      ],
      this.redraw,
    );
    store.watch(['playing'], () => {
      if (!this.state.playing && this.state.camera) this.rig.remember();
    });
    canvas.addEventListener('webglcontextlost', () => store.set({ graphics: 'lost' }));
    canvas.addEventListener('webglcontextrestored', () => store.set({ graphics: 'working' }));
    onThemeChange(() => {
      this.palette = readPalette();
      this.redraw();
    });
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  get state(): Readonly<ViewerState> {
    return this.viewer.store.state;
  }

  get camera(): PerspectiveCamera {
    return this.rig.camera;
  }

  get target(): Vector3 {
    return this.rig.target;
  }

  locate(index: number, out: Vector3): boolean {
    const main = mainFigure(this.state);
    if (!main || !(index >= 0 && index < main.lacking.length)) return false;
    for (let i = 0; i < this.mounted.length; i++) {
      const { layer, figure } = this.mounted[i];
      if (figure === main && layer.anchor?.(index, out)) return toScreen(out, this);
    }
    return false;
  }

  /** The main figure's joint or marker at a place in the canvas, in CSS pixels. */
  pickAt(x: number, y: number): number | undefined {
    const main = mainFigure(this.state);
    const picker = pickerAt(this, x, y);
    for (const { layer, figure } of this.mounted) if (figure === main) layer.pick?.(picker);
    return picker.index;
  }

  readonly redraw = (): void => {
    this.drawRequest ??= requestAnimationFrame(this.draw);
  };

  private resize(): void {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    if (this.width === 0 || this.height === 0) return;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    this.renderer.setDrawingBufferSize(this.width, this.height, ratio);
    if (this.overlay) {
      this.overlay.canvas.width = this.canvas.width;
      this.overlay.canvas.height = this.canvas.height;
      this.overlay.scale(ratio, ratio);
    }
    this.rig.setAspect(this.width / this.height);
    // Resizing clears the canvas, and waiting for the next animation frame would show it blank.
    this.draw();
  }

  private readonly draw = (): void => {
    if (this.drawRequest !== undefined) cancelAnimationFrame(this.drawRequest);
    this.drawRequest = undefined;
    const { state, overlay } = this;
    if (this.width === 0 || this.height === 0 || !state.visible || state.graphics !== 'working') return;

    this.mountFigures();
    const main = mainFigure(state);
    const subject = main?.visible ? this.subjectOf(main) : undefined;
    // The last picture stays until a stand-in has its first pose.
    if (subject && subject.shown === undefined) return;
    this.content.visible = subject !== undefined;
    overlay?.clearRect(0, 0, this.width, this.height);
    if (main && subject) {
      this.rig.track(subject);
      for (let i = 0; i < this.mounted.length; i++) {
        const { layer, figure = main } = this.mounted[i];
        layer.update?.(this, figure);
      }
      for (let i = 0; overlay && i < this.mounted.length; i++) {
        const { layer, figure = main } = this.mounted[i];
        layer.paint?.(overlay, this, figure);
      }
    }
    this.renderer.setClearColor(this.palette.colors.background);
    this.renderer.render(this.scene, this.camera);
    this.onDrawn();
  };

  private subjectOf(main: Figure): Subject {
    for (let i = 0; i < this.mounted.length; i++) {
      const { layer, figure } = this.mounted[i];
      const standIn = figure === main ? layer.standIn?.() : undefined;
      if (standIn) return standIn;
    }
    return main;
  }

  private mountFigures(): void {
    const { figures } = this.state;
    if (figures === this.mountedFigures) return;
    for (const { layer, figure, unwatch } of this.mounted) {
      if (!figure || figures.includes(figure)) continue;
      layer.object?.removeFromParent();
      layer.dispose?.();
      unwatch();
    }
    this.mounted = this.mounted.filter(({ figure }) => !figure || figures.includes(figure));
    for (const figure of figures) {
      if (!figure.visible || this.mounted.some((entry) => entry.figure === figure)) continue;
      for (const create of FIGURE_LAYERS) this.mount(create(figure, this.viewer), figure);
    }
    if (figures.every(({ shown }) => shown !== undefined)) this.mountedFigures = figures;
  }

  private mount(layer: Layer | undefined, figure?: Figure): void {
    if (!layer) return;
    if (layer.object) this.content.add(layer.object);
    this.mounted.push({ layer, figure, unwatch: this.viewer.store.watch(layer.watches ?? [], this.redraw) });
  }
}
