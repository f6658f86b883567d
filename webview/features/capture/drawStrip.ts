import { t } from '@vscode/l10n';
import { Spherical } from 'three';
import type { FrameSpan } from '../../../src/core/model/frames';
import { facingOf, type ViewDirection } from '../../../src/core/render/scene/framing';
import {
  planStrip,
  type PoseSample,
  sampledFrames,
  samplePose,
  wholeSamples,
} from '../../../src/core/render/scene/strip';
import { type CaptureView, SCENE_PARTS } from '../../scene/captureView';
import { readPalette } from '../../scene/palette';
import { activeCamera } from '../../scene/sceneView';
import { state } from '../../state/viewerState';

/** Where the user has put the camera. Otherwise the strip chooses. */
function ownDirection(): ViewDirection | undefined {
  const rig = activeCamera();
  if (!rig || !state.camera) return undefined;
  const { theta, phi } = new Spherical().setFromVector3(rig.camera.position.clone().sub(rig.target));
  return { azimuth: theta, elevation: Math.PI / 2 - phi };
}

/** Lays the ground and then each key pose on the context. `compose` brings the view to a frame, and `scratch` is as large. */
export async function drawStrip(
  view: CaptureView,
  span: FrameSpan,
  compose: (frameIndex: number) => Promise<void>,
  [context, scratch]: readonly CanvasRenderingContext2D[],
): Promise<void> {
  const all: PoseSample[] = [];
  for (const frameIndex of sampledFrames(span)) {
    await compose(frameIndex);
    const subject = view.subject();
    if (subject) all.push(samplePose(frameIndex, subject));
  }
  const samples = wholeSamples(all);
  if (samples.length > 0) await compose(samples[0].frameIndex);
  const subject = view.subject();
  if (!subject || samples.length === 0) throw new Error(t`The figure has no pose to draw.`);
  const { width, height } = context.canvas;
  const { poses, isOnPath, camera, target } = planStrip(samples, subject, {
    aspect: width / height,
    facing: facingOf(state.figures[0]),
    orthographic: state.orthographic,
    direction: ownDirection(),
  });
  const position = camera.position.clone();
  view.fixCamera(camera, target);
  await compose(poses[0].frameIndex);
  view.drawTo(context, SCENE_PARTS.floor | (isOnPath ? SCENE_PARTS.plates : 0));

  // The poses share no depth, so the furthest goes on first.
  const depthOf = ({ centre }: (typeof poses)[number]): number => centre.distanceTo(position);
  for (const { frameIndex, shift, fade } of poses.toSorted((a, b) => depthOf(b) - depthOf(a))) {
    camera.position.subVectors(position, shift);
    view.fixCamera(camera, target.clone().sub(shift));
    await compose(frameIndex);
    view.drawTo(scratch, SCENE_PARTS.figures);
    scratch.save();
    Object.assign(scratch, { globalCompositeOperation: 'source-atop', globalAlpha: fade });
    scratch.fillStyle = readPalette().css.background;
    scratch.fillRect(0, 0, width, height);
    scratch.restore();
    context.drawImage(scratch.canvas, 0, 0);
  }
}
