import { t } from '@vscode/l10n';
import { BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, type Vector3 } from 'three';
import { ARROW_VALUES } from '../../../src/core/analysis/plateArrows';
import type { PlateLayout } from '../../../src/core/queries/labQueries';
import { PLATE_OPACITIES, plateOutline } from '../../../src/core/render/scene/shapes';
import { countsOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { SCENE_PARTS } from '../../scene/captureView';
import { derivedLayer } from '../../scene/derivedLayer';
import { beginText, haloText, type Layer, type SceneFrame, toScreen } from '../../scene/layer';
import { solidsLayer } from '../../scene/solids';
import { answers } from '../../state/host';
import { state } from '../../state/viewerState';
import { ForceArrows, TAG_PIXELS } from './forceArrows';
import { FrameFeed } from './frameFeed';
import { labState } from './state';

/** After the floor, and before the shadow. None of them writes depth, so their order alone decides which shows. */
const RENDER_ORDER = 0.5;

type Sheet = Mesh<BufferGeometry, MeshBasicMaterial>;

function sheetOf(quads: readonly (readonly Vector3[])[]): Sheet {
  const sheet = new Mesh(
    new BufferGeometry().setFromPoints(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
    new MeshBasicMaterial({
      transparent: true,
      opacity: PLATE_OPACITIES.rim,
      depthWrite: false,
      side: DoubleSide,
    }),
  );
  sheet.layers.mask = SCENE_PARTS.plates;
  return Object.assign(sheet, { renderOrder: RENDER_ORDER, frustumCulled: false });
}

/** As a share of the way from the corner nearest the camera to the opposite one. */
const NUMBER_INSET = 0.17;

interface Plate {
  readonly corners: readonly Vector3[];
  readonly isSupported: boolean;
  readonly label: string;
  readonly face: Sheet;
  readonly rim: Sheet;
}

function plateOf(
  { corners: inFile, fault }: PlateLayout['plates'][number],
  index: number,
  { space }: Figure,
): Plate {
  const { corners, inner } = plateOutline(inFile, space);
  return {
    corners,
    isSupported: fault === undefined,
    label: fault === undefined ? `${index + 1}` : t`${index + 1} (unsupported)`,
    face: sheetOf([inner]),
    rim: sheetOf(corners.map((corner, i) => [corner, corners[(i + 1) % 4], inner[(i + 1) % 4], inner[i]])),
  };
}

/** On screen. Undefined if the plate is out of view, or has no surface. */
function numberPlace({ corners }: Plate, frame: SceneFrame): Vector3 | undefined {
  const distances = corners.map((corner) => corner.distanceTo(frame.camera.position));
  const near = Math.max(0, distances.indexOf(Math.min(...distances)));
  const far = corners[(near + 2) % 4];
  if (far.equals(corners[near])) return undefined;
  // The nearest corner is the first to leave the view.
  for (let share = NUMBER_INSET; share < 1; share += 2 * NUMBER_INSET) {
    const at = corners[near].clone().lerp(far, share);
    if (toScreen(at, frame) && at.y < frame.height - TAG_PIXELS / 2) return at.round();
  }
  return undefined;
}

/** The force plates, numbered, each with its force as an arrow from the centre of pressure. */
function forcesLayer(layout: PlateLayout, figure: Figure): Layer {
  const plates = layout.plates.map((plate, index) => plateOf(plate, index, figure));
  const sheets = plates.flatMap(({ face, rim }) => [face, rim]);
  const arrows = new ForceArrows(figure, plates.length, layout.peakNewtons);
  const feed = new FrameFeed(figure.clip, plates.length * ARROW_VALUES, (span) =>
    answers.get('plateArrows', { ...span, removeBaseline: labState.removeBaseline }),
  );
  return solidsLayer(arrows.solids, {
    object: new Group().add(...sheets),
    update(frame) {
      const start = feed.seek(Number(figure.shown), state.speed);
      const loaded = arrows.lay(feed.values, start, frame);
      for (const [index, { face, rim, isSupported }] of plates.entries()) {
        const isLoaded = loaded[index];
        face.material.color = rim.material.color = frame.palette.colors[isLoaded ? 'force' : 'plate'];
        face.material.opacity = isLoaded
          ? PLATE_OPACITIES.loaded
          : isSupported
            ? PLATE_OPACITIES.unloaded
            : 0;
      }
    },
    paint(context, frame) {
      beginText(context, frame, 'center');
      for (const plate of plates) {
        const at = numberPlace(plate, frame);
        if (at) haloText(context, plate.label, at.x, at.y);
      }
      arrows.paint(context, frame);
    },
    dispose: () => sheets.forEach(({ geometry }) => geometry.dispose()),
  });
}

export function platesLayer(figure: Figure): Layer | undefined {
  if (countsOf(figure.clip).plates === 0 || figure !== state.figures[0]) return undefined;
  // The last layout stays while that for another baseline is on its way.
  let layout: PlateLayout | undefined;
  const read = (): PlateLayout | undefined => {
    const { showPlates, removeBaseline } = labState;
    if (!showPlates || typeof figure.shown !== 'number') return undefined;
    return (layout = answers.get('plateLayout', { removeBaseline }) ?? layout);
  };
  return derivedLayer(read, (shown) => forcesLayer(shown, figure));
}
