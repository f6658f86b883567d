// The segments of the Conventional Gait Model, drawn among the markers that they come from.
import * as z from 'zod/mini';
import { t } from '@vscode/l10n';
import { Vector3 } from 'three';
import { POSE_ORIGIN, POSE_VALUES } from '../../../src/core/analysis/segmentPoses';
import { isOurAngle } from '../../../src/core/model/estimates';
import type { TrialPoint } from '../../../src/core/model/markerTrial';
import type { WireClip } from '../../../src/protocol';
import type { Figure } from '../../figure/figure';
import { derivedLayer } from '../../scene/derivedLayer';
import type { Layer } from '../../scene/layer';
import { AXIS_ROLES } from '../../scene/palette';
import { BALL, LIT, ROD, SHAFT, Solids, solidsLayer, UNLIT } from '../../scene/solids';
import { hasScene } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { defineState, perFile } from '../../state/defineState';
import { answers } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { FrameFeed } from '../lab/frameFeed';

const modelState = defineState({
  /** Until the user says, it is shown in a trial that has its angles. */
  showGaitModel: perFile<boolean | null>(null, z.nullable(z.boolean())),
});

const pointsOf = (clip?: WireClip): readonly TrialPoint[] =>
  clip?.figure.kind === 'markers' ? clip.figure.points : [];
const hasHipAngles = (clip?: WireClip): boolean => pointsOf(clip).some(({ name }) => /HipAngles/i.test(name));
const isShown = (clip?: WireClip): boolean => modelState.showGaitModel ?? pointsOf(clip).some(isOurAngle);

/** Pelvis, thigh, shank and foot, after which comes the hip's centre. */
const SEGMENT_COUNT = 4;
const HIP = SEGMENT_COUNT * POSE_VALUES;
const LEG_VALUES = HIP + 3;
/** The pelvis's origin, hip, knee, ankle and toe. */
const CHAIN = [POSE_ORIGIN, HIP, ...[1, 2, 3].map((segment) => segment * POSE_VALUES + POSE_ORIGIN)];
/** In metres. */
const BONE_RADIUS = 0.014;
const AXIS_LENGTH = 0.08;
const AXIS_PIXELS = 0.9;

const isSeen = (vector: Vector3): boolean => Number.isFinite(vector.lengthSq());

function legsLayer({ clip, space }: Figure, sides: readonly ('left' | 'right')[]): Layer {
  const feed = new FrameFeed(clip, sides.length * LEG_VALUES, (span) => answers.get('modelPoses', span));
  const bones = new Solids(SHAFT, LIT, sides.length * CHAIN.length);
  const joints = new Solids(BALL, LIT, sides.length * CHAIN.length);
  const rods = new Solids(ROD, UNLIT, sides.length * SEGMENT_COUNT * 3);
  const [from, to, axis] = [new Vector3(), new Vector3(), new Vector3()];
  return solidsLayer([bones, joints, rods], {
    update({ palette: { colors }, metresPerPixel }, { shown }) {
      if (typeof shown !== 'number') return;
      const frameStart = feed.seek(shown, state.speed);
      const { values } = feed;
      if (!values) return;
      const place = (target: Vector3, at: number): boolean =>
        isSeen(target.fromArray(values, at).applyMatrix4(space.fromFile));
      sides.forEach((side, leg) => {
        const start = frameStart + leg * LEG_VALUES;
        for (let link = 1; link < CHAIN.length; link++) {
          if (!place(from, start + CHAIN[link - 1]) || !place(to, start + CHAIN[link])) continue;
          bones.between(from, to, BONE_RADIUS, colors[link === 1 ? 'centre' : side]);
          if (link < CHAIN.length - 1) joints.ball(to, BONE_RADIUS * 1.2, colors[side]);
        }
        for (let at = start; at < start + HIP; at += POSE_VALUES) {
          if (!place(from, at + POSE_ORIGIN)) continue;
          AXIS_ROLES.forEach((role, index) => {
            axis.fromArray(values, at + index * 3).transformDirection(space.fromFile);
            if (isSeen(axis)) rods.along(from, axis, AXIS_PIXELS * metresPerPixel, AXIS_LENGTH, colors[role]);
          });
        }
      });
    },
  });
}

function modelLayer(figure: Figure): Layer | undefined {
  if (figure !== state.figures[0] || !hasHipAngles(figure.clip)) return undefined;
  const legs = (): readonly ('left' | 'right')[] | false => {
    const sides = isShown(figure.clip) ? answers.get('modelLegs', undefined) : undefined;
    return sides !== undefined && sides.length > 0 && sides;
  };
  return derivedLayer(legs, (sides) => legsLayer(figure, sides));
}

export const GAIT_MODEL: Feature = {
  commands: [
    {
      id: 'gaitModel',
      label: t`Gait model segments`,
      place: 'show.figure',
      enabled: () => hasScene() && hasHipAngles(mainClip()),
      pressed: () => isShown(mainClip()),
      run: () => modelState.set({ showGaitModel: !isShown(mainClip()) }),
    },
  ],
  figureLayers: [modelLayer],
};
