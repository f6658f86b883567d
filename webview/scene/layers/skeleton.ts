import { Vector3 } from 'three';
import { BoneSizes, slimSizes } from '../../../src/core/render/scene/boneSizes';
import { HEAD_HEIGHT, placeHead } from '../../../src/core/render/scene/heads';
import { JOINT_SHADE } from '../../../src/core/render/scene/shapes';
import type { Figure } from '../../figure/figure';
import { state } from '../../state/viewerState';
import { isSelected, itemColor } from '../itemColor';
import { type Layer, toScreen } from '../layer';
import {
  BALL,
  LIT,
  LIT_IN_FRONT,
  OUTLINE,
  OUTLINE_IN_FRONT,
  OUTLINE_PIXELS,
  SHAFT,
  Solids,
  solidsLayer,
} from '../solids';

/** A mannequin: a shaft for each bone, a ball at each joint and tip, and a head. In front of a mesh it is headless. */
export function skeletonLayer(figure: Figure): Layer | undefined {
  const { clip, bones, nodes, drawn, pose } = figure;
  if (clip.figure.kind !== 'skeleton' || !pose) return undefined;
  const { joints } = clip.figure.skeleton;
  const mannequin = new BoneSizes(figure, joints);
  const slim = slimSizes(mannequin);
  const sizes = (): BoneSizes => (figure.boneStyle === 'solid' ? mannequin : slim);
  /** Errors are shown on the bones. */
  const showsAll = (): boolean => figure.boneStyle !== 'picked' || figure.errorShares !== undefined;
  const isShown = (joint: number): boolean =>
    showsAll() || isSelected(figure, joint) || (joint === state.hovered && figure === state.figures[0]);
  const { nodeOwners } = mannequin;

  const shafts = new Solids(SHAFT, LIT, bones.length);
  const balls = new Solids(BALL, LIT, nodes.length + mannequin.heads.length);
  const shaftRims = new Solids(SHAFT, OUTLINE, bones.length);
  const ballRims = new Solids(BALL, OUTLINE, nodes.length + mannequin.heads.length);
  const headCentres = mannequin.heads.map(() => new Vector3());
  const headOfJoint = new Map(mannequin.heads.map(({ joint }, head) => [joint, headCentres[head]]));
  const headAxis = new Vector3();

  return solidsLayer([shafts, balls, shaftRims, ballRims], {
    update(frame) {
      if (figure.isConcealed) return;
      const { boneRadii, nodeRadii, heads, inHead } = sizes();
      const isSolid = figure.boneStyle === 'solid';
      shafts.mesh.material = balls.mesh.material = isSolid ? LIT : LIT_IN_FRONT;
      shaftRims.mesh.material = ballRims.mesh.material = isSolid ? OUTLINE : OUTLINE_IN_FRONT;
      const rim = OUTLINE_PIXELS * frame.metresPerPixel;
      const { foreground: ink, background } = frame.palette.colors;

      for (let bone = 0; bone < bones.length; bone++) {
        const { joint, endNode } = bones[bone];
        if (!isShown(joint)) continue;
        // What a head stands in for shows when it is selected, but the head's own bones never do.
        if (inHead[endNode] && !(inHead[joint] && isSelected(figure, joint))) continue;
        const radius = isSolid ? boneRadii[bone] : Math.max(boneRadii[bone], rim);
        shafts.between(nodes[joint], nodes[endNode], radius, itemColor(frame, figure, joint));
        if (isSelected(figure, joint)) shaftRims.between(nodes[joint], nodes[endNode], radius + rim, ink);
        // A mesh can have a bone's own colour.
        else if (!isSolid) shaftRims.between(nodes[joint], nodes[endNode], radius + rim / 2, background);
      }
      for (let node = 0; node < nodes.length; node++) {
        const joint = nodeOwners[node];
        const selected = isSelected(figure, joint);
        if (!isShown(joint)) continue;
        if ((!drawn[node] || inHead[node]) && !(selected && node === joint)) continue;
        // A selected joint swells, as several often share one place and would hide it.
        const radius =
          selected && node === joint ? Math.max(nodeRadii[node] * 1.2, rim * 2) : nodeRadii[node];
        const shade = node === joint && !selected ? JOINT_SHADE : 1;
        balls.ball(nodes[node], radius, itemColor(frame, figure, joint).multiplyScalar(shade));
        if (selected) ballRims.ball(nodes[node], radius + rim, ink);
      }
      for (let head = 0; head < heads.length; head++) {
        const { joint, radius } = heads[head];
        const headCentre = headCentres[head];
        placeHead(figure, heads[head], headCentre, headAxis);
        balls.along(headCentre, headAxis, radius, radius * HEAD_HEIGHT, itemColor(frame, figure, joint));
        if (isSelected(figure, joint)) {
          ballRims.along(headCentre, headAxis, radius + rim, radius * HEAD_HEIGHT + rim, ink);
        }
      }
    },

    pick(picker) {
      if (figure.isConcealed || !showsAll()) return;
      const { boneRadii, nodeRadii, heads, inHead } = sizes();
      bones.forEach(({ joint, endNode }, bone) => {
        if (!inHead[endNode] && !nodes[joint].equals(nodes[endNode]))
          picker.rod(joint, nodes[joint], nodes[endNode], boneRadii[bone] * 0.85);
      });
      nodes.forEach((centre, node) => {
        if (drawn[node] && !inHead[node]) picker.ball(nodeOwners[node], centre, nodeRadii[node]);
      });
      heads.forEach(({ joint, radius }, head) => picker.ball(joint, headCentres[head], radius * 1.1));
    },

    anchor(joint, out) {
      const { mainBones } = mannequin;
      const head = figure.boneStyle === 'solid' && headOfJoint.get(joint);
      if (head) out.copy(head);
      else if (mainBones[joint] < 0) out.copy(nodes[joint]);
      else out.lerpVectors(nodes[joint], nodes[bones[mainBones[joint]].endNode], 0.5);
      return !figure.isConcealed;
    },
  });
}

const RADIUS_PIXELS = 6;

/** A diamond on each joint whose value is held over from an earlier frame, so that colour is not the only cue. */
export function heldJointsLayer(figure: Figure): Layer | undefined {
  if (figure.clip.figure.kind !== 'skeleton') return undefined;
  const at = new Vector3();
  return {
    paint(context, frame) {
      if (!figure.lacking.includes(1) || figure.isConcealed) return;
      context.beginPath();
      for (let joint = 0; joint < figure.lacking.length; joint++) {
        if (!figure.lacking[joint] || !toScreen(at.copy(figure.nodes[joint]), frame)) continue;
        context.moveTo(at.x - RADIUS_PIXELS, at.y);
        context.lineTo(at.x, at.y - RADIUS_PIXELS);
        context.lineTo(at.x + RADIUS_PIXELS, at.y);
        context.lineTo(at.x, at.y + RADIUS_PIXELS);
        context.closePath();
      }
      context.lineWidth = 1.25;
      context.strokeStyle = frame.palette.css.foreground;
      context.stroke();
    },
  };
}
