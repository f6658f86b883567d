import { Vector3 } from 'three';
import { OrbitControls } from 'three/examples/jsm/controls/OrbitControls.js';
import { isSameUp } from '../../src/core/model/upAxis';
import {
  aim,
  AZIMUTH,
  ELEVATION,
  facingOf,
  FIELD_DEGREES,
  followingStep,
  isAnyInView,
  middleOf,
  retreatToFit,
} from '../../src/core/render/scene/framing';
import { SceneCamera } from '../../src/core/render/scene/sceneCamera';
import { SCENE_UP } from '../../src/core/render/scene/sceneSpace';
import { isOtherTake } from '../figure/clipFacts';
import type { Shown } from '../figure/figure';
import type { State } from '../state/defineState';
import { type FloorPlace, state, type ViewerState } from '../state/viewerState';
import type { Subject } from './layer';

/** The share of the way that the camera backs off from a figure that outgrows the view, with each played frame. */
const RETREAT_EASING = 0.18;
/** A steered character is seen from behind and a little to its right, with room for the way ahead. */
const CHASE_AZIMUTH = Math.PI + 0.55;
const CHASE_ELEVATION = 0.28;
const CHASE_DISTANCE = 1.4;

/** A figure that grows or shrinks by this factor, as between its mesh and its bones, is framed anew. */
const RESIZE_FACTOR = 1.4;

const shift = new Vector3();

/** The screen's camera has the viewer's state, and a capture's has its own. */
type CameraState = State<Pick<ViewerState, 'camera' | 'playing' | 'reducedMotion'>>;

/** An orbiting camera that frames the figure until the user moves it, and never loses sight of it. */
export class CameraRig {
  readonly camera = new SceneCamera(FIELD_DEGREES);
  private readonly controls: OrbitControls;
  /** Where the figure's centre was when the camera last caught up with it. */
  private readonly anchor = new Vector3();
  /** Where a steered character was when the camera last caught up with it. */
  private readonly chased: FloorPlace = { x: 0, z: 0, yaw: 0 };
  private figure?: Subject;
  private shown?: Shown;
  private needsFraming = true;
  private needsFinding = false;
  private framedMetres = NaN;
  private dragging = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly own: CameraState,
    private readonly redraw: () => void,
  ) {
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener('start', () => (this.dragging = true));
    this.controls.addEventListener('end', () => (this.dragging = false));
    this.controls.addEventListener('change', () => {
      if (this.dragging) this.remember();
    });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  reset(): void {
    this.needsFraming = true;
    this.own.set({ camera: undefined });
    this.redraw();
  }

  /** For a figure that has been put elsewhere. A camera that the user has placed moves just if it has lost sight of it. */
  findAgain(): void {
    if (!this.own.camera) return this.reset();
    this.needsFinding = true;
    this.redraw();
  }

  orbit(leftRadians: number, upRadians: number): void {
    this.controls.rotateLeft(leftRadians);
    this.controls.rotateUp(upRadians);
    this.remember();
  }

  /** A factor below 1 moves closer. */
  zoom(distanceFactor: number): void {
    this.controls.dollyIn(distanceFactor);
    this.remember();
  }

  /** Pans until the camera orbits a scene point. */
  centreOn(point: Readonly<Vector3>): void {
    this.pan(shift.subVectors(point, this.target));
    this.remember();
  }

  /** Frames the figure from a direction: round to its left from where it faces, and above the horizon. */
  lookFrom(azimuth: number, elevation: number): void {
    const main = state.figures.at(0);
    if (!this.figure || !main) return;
    this.frame(this.figure, facingOf(main) + azimuth, elevation);
    this.remember();
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect;
    if (!this.own.camera) this.needsFraming = true;
  }

  /** Brings the camera up to date with the figure, just before a frame is drawn. */
  track(figure: Subject): void {
    const previous = this.figure;
    const moved = figure.shown !== this.shown || isOtherTake(previous?.clip, figure.clip);
    this.figure = figure;
    this.shown = figure.shown;
    this.controls.minDistance = figure.sizeMetres * 0.05;
    this.controls.maxDistance = figure.sizeMetres * 200;

    if (previous && previous !== figure) {
      if (previous.clip.source !== figure.clip.source) this.needsFraming = true;
      else if (isPlacedAnew(previous, figure)) this.reset();
      else if (!this.own.camera && framingKeyOf(previous) !== framingKeyOf(figure)) this.needsFraming = true;
    }
    const isResized = Math.abs(Math.log(figure.sizeMetres / this.framedMetres)) > Math.log(RESIZE_FACTOR);
    if ((isResized || this.camera.orthographic !== state.orthographic) && !this.own.camera)
      this.needsFraming = true;
    const { steered, featured } = state;
    const { x, z } = featured?.lead ?? { x: 0, z: 0 };
    if (steered) this.chase(figure, { x: steered.x + x, z: steered.z + z, yaw: steered.yaw });
    else if (this.needsFraming) this.open(figure);
    else if (this.needsFinding) this.find(figure);
    else if (moved) this.keepUp(figure);
    this.updateLens(figure);
  }

  private open(figure: Subject): void {
    const placement = this.own.camera;
    // A frame with no markers gives nothing to frame, so the first one that has some gets its turn.
    this.needsFraming = figure.framed.length === 0;
    if (!placement) return this.frame(figure);
    this.camera.position.fromArray(placement.position);
    this.target.fromArray(placement.target);
    this.controls.update();
    this.anchor.copy(figure.centre);
  }

  private find(figure: Subject): void {
    this.needsFinding = figure.framed.length === 0;
    if (this.needsFinding) return;
    if (!isAnyInView(figure, this.camera)) this.pan(middleOf(figure, shift).sub(this.target));
    this.anchor.copy(figure.centre);
  }

  private frame(figure: Subject, azimuth = figure.space.heading + AZIMUTH, elevation = ELEVATION): void {
    this.framedMetres = figure.sizeMetres;
    this.camera.orthographic = state.orthographic;
    aim(this.camera, this.target, figure, { azimuth, elevation });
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
    const { playing, reducedMotion, camera: placement } = this.own;
    const { follow } = state;
    const glides = playing && !reducedMotion;
    if (follow) this.follow(figure, glides);
    if (playing && !follow) return;

    this.updateLens(figure);
    if (!placement) {
      const wasTooNear = retreatToFit(figure, this.camera, 1, glides ? RETREAT_EASING : 1);
      if (wasTooNear && !playing) this.frame(figure);
    } else if (!playing) {
      if (!isAnyInView(figure, this.camera) && figure.framed.length > 0) {
        this.pan(middleOf(figure, shift).sub(this.target));
        this.anchor.copy(figure.centre);
      }
      this.remember();
    }
  }

  private follow(figure: Subject, glides: boolean): void {
    this.anchor.add(followingStep(figure, this.anchor, glides, shift));
    this.pan(shift);
  }

  private pan(by: Vector3): void {
    this.camera.position.add(by);
    this.target.add(by);
  }

  private updateLens({ sizeMetres, centre }: Subject): void {
    const { camera } = this;
    const distance = camera.position.distanceTo(this.target);
    camera.orthographic = state.orthographic;
    camera.targetDistance = distance;
    camera.near = distance / 50;
    camera.far = 20 * sizeMetres + 4 * distance + camera.position.distanceTo(centre);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Saves the camera as the user's own. */
  remember(): void {
    this.own.set({ camera: { position: this.camera.position.toArray(), target: this.target.toArray() } });
  }
}

/** Whether a new revision has another scale or up axis, which leaves the old camera pointing at nothing. */
function isPlacedAnew(
  { clip: { placement: before } }: Subject,
  { clip: { placement: after } }: Subject,
): boolean {
  return before.unit.value.metres !== after.unit.value.metres || !isSameUp(before.up.value, after.up.value);
}

/** What framing depends on. A fix changes these in a later revision than the unit or axis, which needs framing too. */
function framingKeyOf({ clip: { placement, character } }: Subject): string {
  return JSON.stringify([
    placement.size,
    placement.floor,
    placement.forward,
    placement.rest,
    character?.size,
  ]);
}
