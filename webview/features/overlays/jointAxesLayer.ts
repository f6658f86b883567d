import { computed } from '@preact/signals-core';
import { MeshBasicMaterial, Quaternion, Vector3 } from 'three';
import type { Figure } from '../../figure/figure';
import type { Layer } from '../../scene/layer';
import { LINE, Solids, solidsLayer } from '../../scene/solids';
import { selectionIn } from './poseProbe';

/** As shares of the figure's size: for a selected joint, and for each of all joints. */
const LONG = 0.11;
const SHORT = 0.045;
const RADIUS_PIXELS = 1.1;
const ROLES = ['x', 'y', 'z'] as const;
/** One axis usually runs inside the bone, so they are drawn through the figure. */
const ON_TOP = new MeshBasicMaterial({ depthTest: false, transparent: true });

const turn = new Quaternion();
const axis = new Vector3();

/** The local axes of the selected joints, or of every joint. */
export function jointAxesLayer(figure: Figure): Layer {
  const { pose, nodes, drawn, sizeMetres } = figure;
  if (!pose) return {};
  const lines = new Solids(LINE, ON_TOP, pose.rotations.length * 3);
  const selection = computed(() => selectionIn(figure));
  const every = [...pose.rotations.keys()].filter((joint) => drawn[joint]);
  lines.mesh.renderOrder = 2;

  return solidsLayer([lines], {
    update(frame) {
      const joints = selection.value ?? every;
      const length = (joints === every ? SHORT : LONG) * sizeMetres;
      const radius = RADIUS_PIXELS * frame.metresPerPixel;
      for (const joint of joints) {
        turn.fromArray(pose.rotations[joint]).premultiply(figure.space.rotation);
        for (let component = 0; component < 3; component++) {
          axis.setScalar(0).setComponent(component, 1).applyQuaternion(turn);
          lines.along(nodes[joint], axis, radius, length, frame.palette.colors[ROLES[component]]);
        }
      }
    },
  });
}
