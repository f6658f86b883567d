import { DoubleSide, Matrix4, MeshBasicMaterial, Quaternion, Shape, ShapeGeometry, Vector3 } from 'three';
import type { Contact } from '../../../src/core/analysis/gait/gait';
import { clamp } from '../../../src/core/model/arithmetic';
import { LIMB_SIDES } from '../../../src/core/model/humanoid/roles';
import type { FoundGait } from '../../../src/core/queries/gaitQueries';
import type { Figure } from '../../figure/figure';
import type { Layer } from '../../scene/layer';
import { Solids, solidsLayer } from '../../scene/solids';
import { state } from '../../state/viewerState';

/** In a long clip, just those nearest in time to the playhead are drawn, or the floor would fill up. */
const MAX_PRINTS = 64;
/** A sole's length as a share of the figure's size. */
const SOLE_SHARE = 0.15;
/** Heel and toe closer than this share of a sole give no direction. */
const MIN_SPAN = 0.1;
const LIFT = 0.01;
/** How far a print's colour goes towards the background's. */
const FADE = { planted: 0, past: 0.45, coming: 0.75 };
/** Colours mix in linear light, where a fade towards white looks stronger, so light themes scale it by this. */
const LIGHT_FADE = 0.45;

/** One long, pointing along +Z and centred on the origin. */
const SOLE = new ShapeGeometry(
  new Shape()
    .moveTo(-0.12, -0.38)
    .bezierCurveTo(-0.12, -0.54, 0.12, -0.54, 0.12, -0.38)
    .bezierCurveTo(0.12, -0.1, 0.19, 0, 0.19, 0.22)
    .bezierCurveTo(0.19, 0.59, -0.19, 0.59, -0.19, 0.22)
    .bezierCurveTo(-0.19, 0, -0.12, -0.1, -0.12, -0.38),
).rotateX(Math.PI / 2);

const MATERIAL = new MeshBasicMaterial({
  side: DoubleSide,
  transparent: true,
  opacity: 0.85,
  depthWrite: false,
});

/** Takes `SOLE` to where the foot was. */
function soleMatrix(contact: Contact, { clip, space, sizeMetres }: Figure): Matrix4 {
  // Contacts are found with root steps already levelled, and `fromFile` would level them again.
  const unturn = new Quaternion(...(clip.placement.rootView?.turn ?? [])).invert();
  const length = SOLE_SHARE * sizeMetres;
  const [heel, toe] = [contact.heel, contact.toe].map((point) =>
    new Vector3(...point)
      .applyQuaternion(unturn)
      .applyMatrix4(space.fromFile)
      .setY(LIFT * length),
  );
  const hasDirection = heel.distanceTo(toe) > MIN_SPAN * length;
  return new Matrix4()
    .makeRotationY(hasDirection ? Math.atan2(toe.x - heel.x, toe.z - heel.z) : 0)
    .scale(new Vector3(length, 1, hasDirection ? length : length * 0.38))
    .setPosition(heel.lerp(toe, 0.5));
}

/** A sole on the floor for each contact of the main clip: strong while the foot is on it, faint before. */
export function footprintsLayer({ contacts }: FoundGait): Layer {
  const prints = LIMB_SIDES.flatMap((side) => contacts[side].map((contact) => ({ ...contact, side })));
  prints.sort((a, b) => a.start - b.start);
  const soles = new Solids({ fine: SOLE }, MATERIAL, MAX_PRINTS);
  const { mesh } = soles;
  // Over the floor, its shadow and the force plates.
  mesh.renderOrder = 2;

  return solidsLayer([soles], {
    update({ palette: { colors, dark } }, figure) {
      const travels = figure.clip.placement.rootView?.value !== 'inPlace';
      if (!travels || figure.shown === 'rest' || figure.isConcealed) return;
      const { frameIndex } = state;
      const next = prints.findLastIndex(({ start }) => start <= frameIndex) + 1;
      const first = clamp(next - MAX_PRINTS / 2, 0, prints.length - MAX_PRINTS);
      for (const print of prints.slice(first, first + MAX_PRINTS)) {
        const fade =
          frameIndex < print.start ? FADE.coming : frameIndex < print.end ? FADE.planted : FADE.past;
        const color = colors[print.side].clone().lerp(colors.background, dark ? fade : fade * LIGHT_FADE);
        mesh.setMatrixAt(mesh.count, soleMatrix(print, figure));
        mesh.setColorAt(mesh.count++, color);
      }
    },
  });
}
