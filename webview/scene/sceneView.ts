import { signal } from '@preact/signals-core';
import { t } from '@vscode/l10n';
import { Group, Scene, type Vector3, WebGLRenderer } from 'three';
import type { PixelSize } from '../../src/core/render/raster/picture';
import type { SceneCamera } from '../../src/core/render/scene/sceneCamera';
import type { Figure } from '../figure/figure';
import { mainFigure, poseCount, state } from '../state/viewerState';
import { contained } from '../ui/failures';
import { follow, onChange } from '../ui/signals';
import { onThemeChange } from '../ui/theme';
import { CameraRig } from './cameraRig';
import { type CaptureView, CaptureRig, SCENE_PARTS } from './captureView';
import { GuardedLayer, type Layer, type SceneFrame, type Subject, toScreen } from './layer';
import { axisGizmoLayer, groundLayer, lightsLayer } from './layers/surroundings';
import { labelsLayer } from './layers/labels';
import { markersLayer } from './layers/markers';
import { heldJointsLayer, skeletonLayer } from './layers/skeleton';
import { readPalette } from './palette';
import { pickerAt } from './picker';

const MAX_PIXEL_RATIO = 2;
/** What a transparent picture leaves out. */
const BACKDROP_LAYERS: readonly unknown[] = [groundLayer, axisGizmoLayer];

/** The layers that features add. */
export interface LayerMakers {
  /** Made once, and given the main figure. */
  readonly sceneLayers: readonly (() => Layer)[];
  /** Made for each revision of each figure once it has a pose. One that does not apply returns nothing. */
  readonly figureLayers: readonly ((figure: Figure) => Layer | undefined)[];
}

/** Absent until the scene is up, and without WebGL. */
export const activeScene = signal<SceneView>();

export function activeCamera(): CameraRig | undefined {
  return activeScene.value?.rig;
}

interface Mounted {
  readonly layer: GuardedLayer;
  /** Absent for a scene layer. */
  readonly figure?: Figure;
  readonly isBackdrop: boolean;
}

/** Draws the layers when something has changed, and at no other time. */
export class SceneView implements SceneFrame {
  readonly rig: CameraRig;
  readonly renderer: WebGLRenderer;
  palette = readPalette();
  width = 0;
  height = 0;
  metresPerPixel = NaN;

  private readonly overlay: CanvasRenderingContext2D | null;
  private readonly scene = new Scene();
  private readonly content = new Group();
  private mounted: Mounted[] = [];
  private mountedFigures: readonly Figure[] = [];
  private drawRequest: number | undefined;
  private stopTracking?: () => void;
  /** While present, a capture has the canvases, and nothing is drawn for the screen. */
  private captureRig?: CaptureRig;
  /** A capture has left the figure in another pose, and the playhead's frame is on its way. */
  private isReturning = false;
  private screenAspect = 0;

  /** Throws where the browser has no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    overlay: HTMLCanvasElement,
    private readonly makers: LayerMakers,
    private readonly onDrawn: () => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.overlay = overlay.getContext('2d');
    this.rig = new CameraRig(canvas, state, this.redraw);
    this.scene.add(this.content);
    for (const create of [lightsLayer, groundLayer, ...makers.sceneLayers, labelsLayer, axisGizmoLayer])
      this.mount(create, undefined, BACKDROP_LAYERS.includes(create));

    // Layers and the camera read these from three.js objects, which no signal covers.
    onChange(() => [poseCount.value, state.camera, state.waitingForMeshes], this.redraw);
    onChange(
      () => [state.playing],
      () => {
        if (!state.playing && state.camera) this.rig.remember();
      },
    );
    canvas.addEventListener('webglcontextlost', () => state.set({ graphics: 'lost' }));
    canvas.addEventListener('webglcontextrestored', () => state.set({ graphics: 'working' }));
    onThemeChange(() => {
      this.palette = readPalette();
      this.redraw();
    });
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  get camera(): SceneCamera {
    return (this.captureRig?.view ?? this.rig).camera;
  }

  get target(): Vector3 {
    return (this.captureRig?.view ?? this.rig).target;
  }

  /** The view's size on screen, in device pixels. */
  get screenSize(): PixelSize {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const { clientWidth, clientHeight } = this.canvas;
    return { width: Math.floor(clientWidth * ratio), height: Math.floor(clientHeight * ratio) };
  }

  locate(index: number, out: Vector3, of = mainFigure()): boolean {
    if (!of || !(index >= 0 && index < of.lacking.length)) return false;
    for (const { layer, figure } of this.mounted) {
      if (figure === of && layer.anchor(index, out)) return toScreen(out, this);
    }
    return false;
  }

  /** The figure's joint or marker at a place in the canvas, in CSS pixels. */
  pickAt(x: number, y: number, of = mainFigure()): number | undefined {
    const picker = pickerAt(this, x, y);
    for (const { layer, figure } of this.mounted) if (figure === of) layer.pick(picker);
    return picker.index;
  }

  readonly redraw = (): void => {
    this.drawRequest ??= requestAnimationFrame(this.draw);
  };

  /** A transparent capture has no background, floor or axis gizmo. */
  startCapture({ width, height }: PixelSize, transparent: boolean): CaptureView {
    // Text and lines grow with a picture that is larger than the view, and stay legible in a smaller one.
    const ratio = Math.max(1, Math.min(width / this.width, height / this.height));
    const main = mainFigure();
    const captureRig = new CaptureRig(
      this.rig,
      width / height,
      main?.visible ? this.subjectOf(main) : undefined,
    );
    this.captureRig = captureRig;
    // three rounds the product down, so a little is added.
    this.setSize((width + 0.01) / ratio, (height + 0.01) / ratio, ratio);
    return {
      pixelRatio: ratio,
      compose: (asPlaying) => {
        captureRig.setPlaying(asPlaying);
        return this.compose(transparent);
      },
      subject: () => (main?.visible ? this.subjectOf(main) : undefined),
      fixCamera: (camera, target) => captureRig.fixCamera(camera, target),
      drawTo: (context, parts = SCENE_PARTS.all) => {
        const gl = this.renderer.getContext();
        if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
          throw new Error(t`The graphics card cannot draw ${width} × ${height} pixels. Try a smaller size.`);
        }
        this.render(transparent || !(parts & SCENE_PARTS.floor), parts);
        context.clearRect(0, 0, width, height);
        context.drawImage(this.canvas, 0, 0);
        if (this.overlay && parts === SCENE_PARTS.all) context.drawImage(this.overlay.canvas, 0, 0);
      },
      end: () => {
        this.captureRig = undefined;
        this.isReturning = true;
        this.fitScreen();
        // By the next animation frame, the capture has put the playhead back.
        this.redraw();
      },
    };
  }

  private resize(): void {
    // Resizing clears the canvas, and waiting for the next animation frame would show it blank.
    if (!this.captureRig && this.fitScreen()) this.draw();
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

  /** A change in any signal that a picture read asks for the next picture. */
  private readonly draw = (): void => {
    if (this.drawRequest !== undefined) cancelAnimationFrame(this.drawRequest);
    this.drawRequest = undefined;
    this.stopTracking?.();
    let isDrawn = false;
    this.stopTracking = follow(() => {
      if (isDrawn) return this.redraw();
      isDrawn = true;
      this.drawForScreen();
    });
  };

  private drawForScreen(): void {
    if (this.width === 0 || this.height === 0 || !state.visible || state.graphics !== 'working') return;
    if (this.captureRig || (this.isReturning && state.waitingForFrames)) return;
    this.isReturning = false;
    // The last picture stays until a stand-in has its first pose.
    if (!this.compose(false)) return;
    this.render(false);
    this.onDrawn();
  }

  /** Moves the camera, updates the layers and paints the overlay. False while there is no pose to draw. */
  private compose(transparent: boolean): boolean {
    const { overlay } = this;
    if (state.figures !== this.mountedFigures) this.mountFigures();
    const main = mainFigure();
    const subject = main?.visible ? this.subjectOf(main) : undefined;
    if (subject && subject.shown === undefined) return false;
    this.content.visible = subject !== undefined;
    overlay?.clearRect(0, 0, this.width, this.height);
    if (!main || !subject) return true;
    (this.captureRig?.view ?? this.rig).track(subject);
    const { targetDistance, fov } = this.camera;
    this.metresPerPixel = (2 * targetDistance * Math.tan((fov * Math.PI) / 360)) / this.height;
    for (const { layer, isBackdrop, figure = main } of this.mounted) {
      if (layer.object && isBackdrop) layer.object.visible = !transparent;
      layer.update(this, figure);
    }
    for (const { layer, isBackdrop, figure = main } of this.mounted) {
      if (overlay && !(transparent && isBackdrop)) layer.paint(overlay, this, figure);
    }
    return true;
  }

  /** The canvas holds premultiplied colours, so clearing to no alpha leaves no fringe of the background. */
  private render(transparent: boolean, parts = SCENE_PARTS.all): void {
    this.camera.layers.mask = parts;
    this.renderer.setClearColor(this.palette.colors.background, transparent ? 0 : 1);
    this.renderer.render(this.scene, this.camera);
  }

  private subjectOf(main: Figure): Subject {
    for (const { layer, figure } of this.mounted) {
      const standIn = figure === main ? layer.standIn() : undefined;
      if (standIn) return standIn;
    }
    return main;
  }

  private mountFigures(): void {
    const { figures } = state;
    for (const { layer, figure } of this.mounted) {
      if (!figure || figures.includes(figure)) continue;
      layer.object?.removeFromParent();
      layer.dispose();
    }
    this.mounted = this.mounted.filter(({ figure }) => !figure || figures.includes(figure));
    for (const figure of figures) {
      if (!figure.visible || this.mounted.some((entry) => entry.figure === figure)) continue;
      for (const create of [skeletonLayer, heldJointsLayer, markersLayer, ...this.makers.figureLayers])
        this.mount(() => create(figure), figure);
    }
    if (figures.every(({ shown }) => shown !== undefined)) this.mountedFigures = figures;
  }

  private mount(create: () => Layer | undefined, figure?: Figure, isBackdrop = false): void {
    const layer = contained(create);
    if (!layer) return;
    if (layer.object) this.content.add(layer.object);

    this.mounted.push({ layer: new GuardedLayer(layer), figure, isBackdrop });
  }
}
