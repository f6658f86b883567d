import { Vector3 } from 'three';
import { OrbitControls } from 'three/examples/jsm/controls/OrbitControls.js';
import type { FloorPlace } from '../drive/driveState';
import type { Shown } from '../figure/figure';
import { SCENE_UP } from '../figure/sceneSpace';
import type { Store } from '../state/store';
import type { ViewerState } from '../state/viewerState';
import type { CameraMoves } from '../viewer';
import { facingOf } from './facing';
import { isAnyInView, middleOf, retreatToFit } from './framing';
import type { Subject } from './layer';
import { SceneCamera } from './sceneCamera';

const FIELD_DEGREES = 32;
/** The opening view: radians round from where the figure faces, and above the horizon. */
const AZIMUTH = 0.62;
const ELEVATION = 0.24;
/** Radians from straight above, where the camera would have no azimuth. */
const MIN_POLAR = 1e-4;
/** The share of the view that a framed figure fills. */
const FILL = 0.93;
/** In figure sizes: the least distance, which leaves a crouching figure room to stand up. */
const MIN_DISTANCE = 1.9;
/** In figure sizes: how far the figure may stray, across and up, before a following camera is pulled along. */
const LEASH_ACROSS = 0.12;
const LEASH_UP = 0.25;
/** The share of the way to the figure that a following camera goes with each played frame that is drawn. */
const EASING = 0.06;
/** The same, for backing off from a figure that outgrows the view. */
const RETREAT_EASING = 0.18;
/** A steered character is seen from behind and a little to its right, with room for the way ahead. */
const CHASE_AZIMUTH = Math.PI + 0.55;
const CHASE_ELEVATION = 0.28;
const CHASE_DISTANCE = 1.4;

const shift = new Vector3();

/** An orbiting camera that frames the figure until the user moves it, and never loses sight of it. */
export class CameraRig implements CameraMoves {
  readonly camera = new SceneCamera(FIELD_DEGREES);
  private readonly controls: OrbitControls;
  /** Where the figure's centre was when the camera last caught up with it. */
  private readonly anchor = new Vector3();
  /** Where a steered character was when the camera last caught up with it. */
  private readonly chased: FloorPlace = { x: 0, z: 0, yaw: 0 };
  private figure?: Subject;
  private shown?: Shown;
  private needsFraming = true;
  private dragging = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly store: Store<ViewerState>,
    private readonly redraw: () => void,
  ) {
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener('start', () => (this.dragging = true));
    this.controls.addEventListener('end', () => (this.dragging = false));
    this.controls.addEventListener('change', () => {
      if (this.dragging) this.remember();
    });
    store.watch(['orthographic'], () => {
      if (!store.state.camera) this.needsFraming = true;
      redraw();
    });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  reset(): void {
    this.needsFraming = true;
    this.store.set({ camera: undefined });
    this.redraw();
  }

  orbit(leftRadians: number, upRadians: number): void {
    this.controls.rotateLeft(leftRadians);
    this.controls.rotateUp(upRadians);
    this.remember();
  }

  zoom(distanceFactor: number): void {
    this.controls.dollyIn(distanceFactor);
    this.remember();
  }

  centreOn(point: Readonly<Vector3>): void {
    this.pan(shift.subVectors(point, this.target));
    this.remember();
  }

  lookFrom(azimuthRadians: number, elevationRadians: number): void {
    const main = this.store.state.figures.at(0);
    if (!this.figure || !main) return;
    this.frame(this.figure, facingOf(main) + azimuthRadians, elevationRadians);
    this.remember();
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect;
    if (!this.store.state.camera) this.needsFraming = true;
  }

  /** Brings the camera up to date with the figure, just before a frame is drawn. */
  track(figure: Subject): void {
    const previous = this.figure;
    const moved = figure.shown !== this.shown;
    this.figure = figure;
    this.shown = figure.shown;
    this.controls.minDistance = figure.sizeMetres * 0.05;
    this.controls.maxDistance = figure.sizeMetres * 200;

    if (previous && previous !== figure) {
      if (previous.clip.source !== figure.clip.source) this.needsFraming = true;
      else if (isPlacedAnew(previous, figure)) this.reset();
      else if (!this.store.state.camera && stanceOf(previous) !== stanceOf(figure)) this.needsFraming = true;
    }
    const { steered } = this.store.state;
    if (steered) this.chase(figure, steered);
    else if (this.needsFraming) this.open(figure);
    else if (moved) this.keepUp(figure);
    this.updateLens(figure);
  }

  private open(figure: Subject): void {
    const placement = this.store.state.camera;
    // A frame with no markers gives nothing to frame, so the first one that has some gets its turn.
    this.needsFraming = !figure.drawn.includes(1);
    if (!placement) return this.frame(figure);
    this.camera.position.fromArray(placement.position);
    this.target.fromArray(placement.target);
    this.controls.update();
    this.anchor.copy(figure.centre);
  }

  private frame(figure: Subject, azimuth = figure.space.heading + AZIMUTH, elevation = ELEVATION): void {
    const { camera, target } = this;
    const least = MIN_DISTANCE * figure.sizeMetres;
    middleOf(figure, target);
    camera.position
      .setFromSphericalCoords(least, Math.max(MIN_POLAR, Math.PI / 2 - elevation), azimuth)
      .add(target);
    camera.lookAt(target);
    this.updateLens(figure);
    retreatToFit(figure, camera, FILL);
    this.anchor.copy(figure.centre);
  }

  /** Goes and turns with a steered character, so that its left stays the user's left. */
  private chase(figure: Subject, place: Readonly<FloorPlace>): void {
    const { camera, target, chased } = this;
    if (this.needsFraming) {
      this.frame(figure, place.yaw + CHASE_AZIMUTH, CHASE_ELEVATION);
      camera.position.lerp(target, 1 - CHASE_DISTANCE);
      this.needsFraming = false;
    } else {
      this.pan(shift.set(place.x - chased.x, 0, place.z - chased.z));
      camera.position
        .sub(target)
        .applyAxisAngle(SCENE_UP, place.yaw - chased.yaw)
        .add(target);
      camera.lookAt(target);
    }
    Object.assign(chased, place);
  }

  private keepUp(figure: Subject): void {
    const { follow, playing, reducedMotion, camera: placement } = this.store.state;
    const glides = playing && !reducedMotion;
    if (follow) this.follow(figure, glides);
    if (playing && !follow) return;

    this.updateLens(figure);
    if (!placement) {
      // Two calls, as V8 boxes a fraction that is chosen from two.
      if (glides) retreatToFit(figure, this.camera, 1, RETREAT_EASING);
      else if (retreatToFit(figure, this.camera, 1) && !playing) this.frame(figure);
    } else if (!playing) {
      if (!isAnyInView(figure, this.camera) && figure.drawn.includes(1)) {
        this.pan(middleOf(figure, shift).sub(this.target));
        this.anchor.copy(figure.centre);
      }
      this.remember();
    }
  }

  private follow({ centre, sizeMetres }: Subject, glides: boolean): void {
    const { x, y, z } = shift.subVectors(centre, this.anchor);
    if (shift.length() < sizeMetres * 0.6) {
      // Math.hypot allocates.
      const strayed = Math.sqrt(x * x + z * z);
      const across = Math.max(glides ? EASING : 0, 1 - (LEASH_ACROSS * sizeMetres) / strayed);
      const up = Math.max(0, 1 - (LEASH_UP * sizeMetres) / Math.abs(y));
      shift.set(x * across, y * up, z * across);
    }
    this.anchor.add(shift);
    this.pan(shift);
  }

  private pan(by: Vector3): void {
    this.camera.position.add(by);
    this.target.add(by);
  }

  private updateLens({ sizeMetres, centre }: Subject): void {
    const { camera } = this;
    const distance = camera.position.distanceTo(this.target);
    camera.orthographic = this.store.state.orthographic;
    // Rounded, these stay the same while the camera follows a figure, and so does the projection.
    camera.targetDistance = Math.fround(distance);
    camera.near = camera.targetDistance / 50;
    camera.far =
      sizeMetres * (20 + Math.ceil((distance * 4 + camera.position.distanceTo(centre)) / sizeMetres));
    camera.updateProjectionIfChanged();
    camera.updateMatrixWorld();
  }

  /** Saves the camera as the user's own. */
  remember(): void {
    this.store.set({ camera: { position: this.camera.position.toArray(), target: this.target.toArray() } });
  }
}

/** Whether a new revision has another scale or up axis, which leaves the old camera pointing at nothing. */
function isPlacedAnew(
  { clip: { placement: before } }: Subject,
  { clip: { placement: after } }: Subject,
): boolean {
  return (
    before.unit.value.metres !== after.unit.value.metres ||
    before.up.value.axis !== after.up.value.axis ||
    before.up.value.sign !== after.up.value.sign
  );
}

/** A repair's new numbers and its new unit or axis come in separate revisions, so the later one is framed too. */
function stanceOf({ clip: { placement } }: Subject): string {
  return JSON.stringify([placement.size, placement.floor, placement.forward, placement.rest]);
}
