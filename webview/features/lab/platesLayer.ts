import { t } from '@vscode/l10n';
import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import { ARROW_VALUES } from '../../../src/core/analysis/plateArrows';
import type { PlateLayout } from '../../../src/core/queries/labQueries';
import { countsOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { beginText, haloText, type Layer, type SceneFrame, toScreen } from '../../scene/layer';
import { BALL, CONE, LIT, ROD, Solids, solidsLayer } from '../../scene/solids';
import { answers } from '../../state/host';
import { state } from '../../state/viewerState';
import { FrameFeed } from './frameFeed';
import { labState } from './state';

const RIM_METRES = 0.009;
/** A face and four strips of rim, of four vertices each. */
const QUADS = 5;
const VERTICES = QUADS * 4;

/** Neither the floor nor a plate writes depth, so their order alone decides which shows, at any distance. */
const MATERIAL = new MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
});
/** After the floor, and before the shadow. */
const RENDER_ORDER = 0.5;

/** The faces and rims of all plates, in one draw call. */
class PlateSurfaces {
  readonly mesh: Mesh;
  private readonly colors: BufferAttribute;

  /** Four scene points for each plate. */
  constructor(plates: readonly (readonly Vector3[])[]) {
    const points = plates.flatMap((outer) => {
      const inner = outer.map((corner, i) =>
        [1, 3].reduce(
          (point, step) => point.add(outer[(i + step) % 4].clone().sub(corner).clampLength(0, RIM_METRES)),
          corner.clone(),
        ),
      );
      return [
        ...inner,
        ...outer.flatMap((corner, i) => [corner, outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]]),
      ];
    });
    const quads = Array.from({ length: plates.length * QUADS }, (_, quad) => quad * 4);
    this.colors = new BufferAttribute(new Float32Array(points.length * 4), 4);
    const geometry = new BufferGeometry()
      .setFromPoints(points)
      .setAttribute('color', this.colors)
      .setIndex(quads.flatMap((at) => [at, at + 1, at + 2, at, at + 2, at + 3]));
    this.mesh = new Mesh(geometry, MATERIAL);
    this.mesh.renderOrder = RENDER_ORDER;
    this.mesh.frustumCulled = false;
  }

  tint(plate: number, { r, g, b }: Color, faceOpacity: number): void {
    for (let i = 0; i < VERTICES; i++)
      this.colors.setXYZW(plate * VERTICES + i, r, g, b, i < 4 ? faceOpacity : 0.9);
    this.colors.needsUpdate = true;
  }
}

/** One scale for all trials, so that they can be compared, unless the peak would outgrow the longest arrow. */
const METRES_PER_NEWTON = 0.001;
const LONGEST_ARROW_METRES = 2.5;
const SHAFT_PIXELS = 2;
const TAG_PIXELS = 16;
const DIGIT_PIXELS = 6.5;
/** As a share of the way from the corner nearest the camera to the opposite one. */
const NUMBER_INSET = 0.17;

interface Plate {
  readonly corners: readonly Vector3[];
  readonly isSupported: boolean;
  readonly label: string;
  readonly tip: Vector3;
  /** NaN while there is no arrow. */
  newtons: number;
}

const base = new Vector3();
const direction = new Vector3();
const at = new Vector3();

function platesOf({ plates }: PlateLayout, { space }: Figure): Plate[] {
  return plates.map(({ corners, fault }, index) => ({
    corners: [0, 1, 2, 3].map((i) => new Vector3(...(corners[i] ?? [])).applyMatrix4(space.fromFile)),
    isSupported: fault === undefined,
    label: fault === undefined ? `${index + 1}` : t`${index + 1} (unsupported)`,
    tip: new Vector3(),
    newtons: NaN,
  }));
}

/** Puts the place for a plate's number in `at`; false if it is out of view, or the plate has no surface. */
function locateNumber({ corners }: Plate, frame: SceneFrame): boolean {
  const { position } = frame.camera;
  let near = 0;
  for (let i = 1; i < 4; i++)
    if (corners[i].distanceTo(position) < corners[near].distanceTo(position)) near = i;
  const far = corners[(near + 2) % 4];
  if (far.equals(corners[near])) return false;
  // The nearest corner is the first to leave the view.
  for (let share = NUMBER_INSET; share < 1; share += 2 * NUMBER_INSET) {
    const isInView = toScreen(at.lerpVectors(corners[near], far, share), frame);
    if (isInView && at.y < frame.height - TAG_PIXELS / 2) return true;
  }
  return false;
}

/** The force plates, numbered, each with its force as an arrow from the centre of pressure. */
export function platesLayer(figure: Figure): Layer | undefined {
  const count = countsOf(figure.clip).plates;
  if (count === 0 || figure !== state.figures[0]) return undefined;
  const shafts = new Solids(ROD, LIT, count);
  const heads = new Solids(CONE, LIT, count);
  const feet = new Solids(BALL, LIT, count);
  const solids = [shafts, heads, feet];
  for (const { mesh } of solids) mesh.castShadow = false;
  const object = new Group();
  const [asStored, lessBaseline] = [false, true].map(
    (removeBaseline) =>
      new FrameFeed(figure.clip, count * ARROW_VALUES, (span) =>
        answers.get('plateArrows', { ...span, removeBaseline }),
      ),
  );
  let plates: Plate[] = [];
  let surfaces: PlateSurfaces | undefined;

  function addArrow(
    plate: Plate,
    values: Float32Array,
    from: number,
    { peakNewtons }: PlateLayout,
    frame: SceneFrame,
  ): void {
    const { force } = frame.palette.colors;
    base.fromArray(values, from).applyMatrix4(figure.space.fromFile);
    plate.newtons = direction.fromArray(values, from + 3).length();
    direction.normalize().applyQuaternion(figure.space.rotation);
    const length = plate.newtons * Math.min(METRES_PER_NEWTON, LONGEST_ARROW_METRES / peakNewtons);
    const radius = SHAFT_PIXELS * frame.metresPerPixel;
    const headLength = Math.min(radius * 8, length * 0.6);
    plate.tip.copy(base).addScaledVector(direction, length);
    feet.ball(base, radius * 1.8, force);
    shafts.along(base, direction, radius, length - headLength, force);
    heads.along(
      base.addScaledVector(direction, length - headLength),
      direction,
      headLength * 0.36,
      headLength,
      force,
    );
  }

  return solidsLayer(solids, {
    object,
    update(frame) {
      object.visible = false;
      if (!labState.showPlates || typeof figure.shown !== 'number') return;
      const { removeBaseline } = labState;
      const feed = removeBaseline ? lessBaseline : asStored;
      const layout = answers.get('plateLayout', { removeBaseline });
      const start = feed.seek(figure.shown, state.speed);
      if (layout && !surfaces) {
        plates = platesOf(layout, figure);
        surfaces = new PlateSurfaces(plates.map(({ corners }) => corners));
        object.add(surfaces.mesh);
      }
      if (!surfaces) return;

      object.visible = true;
      const { values } = feed;
      const { colors } = frame.palette;
      for (let index = 0; index < count; index++) {
        const plate = plates[index];
        const from = start + index * ARROW_VALUES;
        plate.newtons = NaN;
        if (layout && values && !Number.isNaN(values[from])) addArrow(plate, values, from, layout, frame);
        if (plate.newtons > 0) surfaces.tint(index, colors.force, 0.16);
        else surfaces.tint(index, colors.plate, plate.isSupported ? 0.24 : 0);
      }
    },
    paint(context, frame) {
      if (!object.visible) return;
      beginText(context, frame, 'center');
      for (const plate of plates) {
        if (locateNumber(plate, frame)) haloText(context, plate.label, Math.round(at.x), Math.round(at.y));
      }
      let lastX = -frame.width;
      let lastY = 0;
      for (const { newtons, tip } of plates) {
        if (!(newtons > 0) || !toScreen(at.copy(tip), frame)) continue;
        // In double support, two tips can meet on screen.
        const text = `${Math.round(newtons)} N`;
        const width = 2 * Math.round(((text.length + 1) * DIGIT_PIXELS) / 2);
        const isCrowded = Math.abs(at.x - lastX) < width && Math.abs(at.y - lastY) < TAG_PIXELS;

        lastX = Math.round(at.x);
        lastY = isCrowded ? lastY - TAG_PIXELS - 1 : Math.round(at.y);
        context.fillStyle = frame.palette.css.force;
        context.beginPath();
        context.roundRect(lastX - width / 2, lastY - TAG_PIXELS - 3, width, TAG_PIXELS, 3);
        context.fill();
        context.fillStyle = frame.palette.css.background;
        context.fillText(text, lastX, lastY - TAG_PIXELS / 2 - 2);
      }
    },
    dispose: () => surfaces?.mesh.geometry.dispose(),
  });
}
