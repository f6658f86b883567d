import { t } from '@vscode/l10n';
import { Group, Scene, WebGLRenderer, type Vector3 } from 'three';
import type { Film, Filmable, PixelSize } from '../capture/film';
import { contained } from '../failures';
import type { Figure } from '../figure/figure';
import { mainFigure, type ViewerState } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { CameraRig } from './cameraRig';
import { FilmRig } from './filmRig';
import { GuardedLayer } from './guardedLayer';
import type { Layer, SceneFrame, Subject } from './layer';
import { FIGURE_LAYERS, SCENE_LAYERS } from './layerList';
import { axisGizmoLayer } from './layers/axisGizmo';
import { groundLayer } from './layers/ground';
import { onThemeChange, readPalette } from './palette';
import { pickerAt } from './pickerAt';
import { toScreen } from './projection';
import type { SceneCamera } from './sceneCamera';

const MAX_PIXEL_RATIO = 2;
/** What a transparent picture leaves out. */
const BACKDROP_LAYERS: readonly unknown[] = [groundLayer, axisGizmoLayer];

interface Mounted {
  readonly layer: GuardedLayer;
  /** Absent for a scene layer. */
  readonly figure?: Figure;
  readonly isBackdrop: boolean;
  readonly unwatch: () => void;
}

/** Draws the layers when something has changed, and at no other time. */
export class SceneView implements SceneFrame, Filmable {
  readonly rig: CameraRig;
  palette = readPalette();
  width = 0;
  height = 0;
  metresPerPixel = NaN;

  private readonly renderer: WebGLRenderer;
  private readonly overlay: CanvasRenderingContext2D | null;
  private readonly scene = new Scene();
  private readonly content = new Group();
  private mounted: Mounted[] = [];
  private mountedFigures: readonly Figure[] = [];
  private drawRequest: number | undefined;
  /** While present, a capture has the canvases, and nothing is drawn for the screen. */
  private filmRig?: FilmRig;
  /** A capture has left the figure in another pose, and the playhead's frame is on its way. */
  private isReturning = false;
  private screenAspect = 0;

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
    for (const create of SCENE_LAYERS) {
      this.mount(() => create(viewer), undefined, BACKDROP_LAYERS.includes(create));
    }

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
        'waitingForFrames',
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

  get camera(): SceneCamera {
    return (this.filmRig?.rig ?? this.rig).camera;
  }

  get target(): Vector3 {
    return (this.filmRig?.rig ?? this.rig).target;
  }

  get screenSize(): PixelSize {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const { clientWidth, clientHeight } = this.canvas;
    return { width: Math.floor(clientWidth * ratio), height: Math.floor(clientHeight * ratio) };
  }

  locate(index: number, out: Vector3): boolean {
    const main = mainFigure(this.state);
    if (!main || !(index >= 0 && index < main.lacking.length)) return false;
    for (let i = 0; i < this.mounted.length; i++) {
      const { layer, figure } = this.mounted[i];
      if (figure === main && layer.anchor(index, out)) return toScreen(out, this);
    }
    return false;
  }

  /** The main figure's joint or marker at a place in the canvas, in CSS pixels. */
  pickAt(x: number, y: number): number | undefined {
    const main = mainFigure(this.state);
    const picker = pickerAt(this, x, y);
    for (const { layer, figure } of this.mounted) if (figure === main) layer.pick(picker);
    return picker.index;
  }

  readonly redraw = (): void => {
    this.drawRequest ??= requestAnimationFrame(this.draw);
  };

  startFilm({ width, height }: PixelSize, transparent: boolean): Film {
    // Text and lines grow with a picture that is larger than the view, and stay legible in a smaller one.
    const ratio = Math.max(1, Math.min(width / this.width, height / this.height));
    const main = mainFigure(this.state);
    const filmRig = new FilmRig(
      this.rig,
      this.state,
      width / height,
      main?.visible ? this.subjectOf(main) : undefined,
    );
    this.filmRig = filmRig;
    // three rounds the product down, so a little is added.
    this.setSize((width + 0.01) / ratio, (height + 0.01) / ratio, ratio);
    return {
      pixelRatio: ratio,
      compose: (asPlaying) => {
        filmRig.setPlaying(asPlaying);
        return this.compose(transparent);
      },
      expose: (context) => {
        const gl = this.renderer.getContext();
        if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
          throw new Error(t`The graphics card cannot draw ${width} × ${height} pixels. Try a smaller size.`);
        }
        this.render(transparent);
        context.clearRect(0, 0, width, height);
        context.drawImage(this.canvas, 0, 0);
        if (this.overlay) context.drawImage(this.overlay.canvas, 0, 0);
      },
      end: () => {
        this.filmRig = undefined;
        this.isReturning = true;
        this.fitScreen();
        // By the next animation frame, the capture has put the playhead back.
        this.redraw();
      },
    };
  }

  private resize(): void {
    // Resizing clears the canvas, and waiting for the next animation frame would show it blank.
    if (!this.filmRig && this.fitScreen()) this.draw();
  }

  /** False while the canvas has no area. */
  private fitScreen(): boolean {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    if (this.width === 0 || this.height === 0) return false;
    this.setSize(this.width, this.height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    const aspect = this.width / this.height;
    if (aspect !== this.screenAspect) this.rig.setAspect(aspect);
    this.screenAspect = aspect;
    return true;
  }

  private setSize(width: number, height: number, ratio: number): void {
    this.width = width;
    this.height = height;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    if (!this.overlay) return;
    this.overlay.canvas.width = this.canvas.width;
    this.overlay.canvas.height = this.canvas.height;
    this.overlay.scale(ratio, ratio);
  }

  private readonly draw = (): void => {
    if (this.drawRequest !== undefined) cancelAnimationFrame(this.drawRequest);
    this.drawRequest = undefined;
    const { state } = this;
    if (this.width === 0 || this.height === 0 || !state.visible || state.graphics !== 'working') return;
    if (this.filmRig || (this.isReturning && state.waitingForFrames)) return;
    this.isReturning = false;
    // The last picture stays until a stand-in has its first pose.
    if (!this.compose(false)) return;
    this.render(false);
    this.onDrawn();
  };

  /** Moves the camera, updates the layers and paints the overlay. False while there is no pose to draw. */
  private compose(transparent: boolean): boolean {
    const { overlay } = this;
    if (this.state.figures !== this.mountedFigures) this.mountFigures();
    const main = mainFigure(this.state);
    const subject = main?.visible ? this.subjectOf(main) : undefined;
    if (subject && subject.shown === undefined) return false;
    this.content.visible = subject !== undefined;
    overlay?.clearRect(0, 0, this.width, this.height);
    if (!main || !subject) return true;
    (this.filmRig?.rig ?? this.rig).track(subject);
    const { targetDistance, fov } = this.camera;
    this.metresPerPixel = (2 * targetDistance * Math.tan((fov * Math.PI) / 360)) / this.height;
    for (let i = 0; i < this.mounted.length; i++) {
      const { layer, isBackdrop, figure = main } = this.mounted[i];
      if (layer.object && isBackdrop) layer.object.visible = !transparent;
      layer.update(this, figure);
    }
    for (let i = 0; overlay && i < this.mounted.length; i++) {
      const { layer, isBackdrop, figure = main } = this.mounted[i];
      if (!transparent || !isBackdrop) layer.paint(overlay, this, figure);
    }
    return true;
  }

  /** The canvas holds premultiplied colours, so clearing to no alpha leaves no fringe of the background. */
  private render(transparent: boolean): void {
    this.renderer.setClearColor(this.palette.colors.background, transparent ? 0 : 1);
    this.renderer.render(this.scene, this.camera);
  }

  private subjectOf(main: Figure): Subject {
    for (let i = 0; i < this.mounted.length; i++) {
      const { layer, figure } = this.mounted[i];
      const standIn = figure === main ? layer.standIn() : undefined;
      if (standIn) return standIn;
    }
    return main;
  }

  private mountFigures(): void {
    const { figures } = this.state;
    for (const { layer, figure, unwatch } of this.mounted) {
      if (!figure || figures.includes(figure)) continue;
      layer.object?.removeFromParent();
      layer.dispose();
      unwatch();
    }
    this.mounted = this.mounted.filter(({ figure }) => !figure || figures.includes(figure));
    for (const figure of figures) {
      if (!figure.visible || this.mounted.some((entry) => entry.figure === figure)) continue;
      for (const create of FIGURE_LAYERS) this.mount(() => create(figure, this.viewer), figure);
    }
    if (figures.every(({ shown }) => shown !== undefined)) this.mountedFigures = figures;
  }

  private mount(create: () => Layer | undefined, figure?: Figure, isBackdrop = false): void {
    const layer = contained(create);
    if (!layer) return;
    if (layer.object) this.content.add(layer.object);
    const unwatch = this.viewer.store.watch(layer.watches ?? [], this.redraw);
    this.mounted.push({ layer: new GuardedLayer(layer), figure, isBackdrop, unwatch });
  }
}
