// A steered figure has no frames for the host to retarget, so the page puts each of its poses on the character.
import type { SkeletonClip } from '../../../src/core/model/clip';
import { tPoseOf } from '../../../src/core/model/humanoid/tPose';
import type { Skin } from '../../../src/core/model/skin';
import type { PlacedSkeleton } from '../../../src/core/model/stillPose';
import { directionOf } from '../../../src/core/model/upAxis';
import { LiveFootLock, type Pivot } from '../../../src/core/operations/cleanup/liveLock';
import type { Pairing } from '../../../src/core/operations/retarget/pairing';
import { PoseTransfer } from '../../../src/core/operations/retarget/poseTransfer';
import type { WireClip } from '../../../src/protocol';
import { type MeshBinding, type Shapes, unpack, type WireCharacter } from '../../../src/protocol/character';
import type { Figure } from '../../figure/figure';
import { createFigure } from '../../state/host';
import { mainFigure, poseCount, state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';
import { downloads } from '../character/state';
import { retargetState } from './state';

/** The meshes give the soles and the bind pose. Absent until they have come. */
function skinOf(character: WireCharacter): Skin | undefined {
  const [shapes, bindings] = [downloads.bytesOf(character.shapes), downloads.bytesOf(character.bindings)];
  if (!shapes || !bindings) return undefined;
  const { meshes, materials } = unpack<Shapes>(shapes);
  const bound = unpack<MeshBinding[]>(bindings).map((binding, at) => ({ ...meshes[at], ...binding }));
  return { meshes: bound, materials, images: [] };
}

function placed(
  wire: WireClip,
  motion: Pick<SkeletonClip, 'values' | 'frameCount' | 'skin'>,
): PlacedSkeleton {
  const { figure, format, firstFrame, placement } = wire;
  if (figure.kind !== 'skeleton') throw new Error('Points are not steered.');
  const { frameRate } = placement;
  return { clip: { ...figure, format, firstFrame, frameRate, ...motion }, placement };
}

/** The frames that came with the figure's clip. They show how it stands. */
function framesOf({ clip, frames, values: { length } }: Figure): Pick<SkeletonClip, 'values' | 'frameCount'> {
  const values = new Float64Array(clip.frameCount * length);
  const held = new Uint8Array(length);
  let frameCount = 0;
  while (frameCount < clip.frameCount && frames.peek(frameCount, values.subarray(frameCount * length), held))
    frameCount++;
  return { values, frameCount };
}

/** Seconds between two poses in which a foot may have made a whole step. */
const MAX_HOLD_SECONDS = 0.3;

class LiveCharacter {
  readonly figure: Figure;
  private readonly transfer: PoseTransfer;
  /** Legs of other proportions would slide under the same turns. */
  private readonly feet?: LiveFootLock;
  private last: { readonly seconds: number; readonly pivots: readonly Pivot[] } = { seconds: -1, pivots: [] };

  constructor(
    main: Figure,
    character: WireClip,
    private readonly pairing: Pairing,
    skin?: Skin,
  ) {
    const source = placed(main.clip, framesOf(main));
    const target = placed(character, { values: new Float64Array(), frameCount: 0, skin });
    this.transfer = new PoseTransfer(source, target, pairing);
    const { skeleton } = this.transfer;
    if (pairing.kind === 'humanoid') {
      const moving = tPoseOf({ ...target, clip: { ...target.clip, skeleton } }, pairing.targetRoles);
      this.feet = new LiveFootLock(moving, { up: directionOf(target.placement.up.value) });
    }
    this.figure = createFigure({ ...character, frameCount: 1, figure: { kind: 'skeleton', skeleton } });
    this.figure.frames.add({
      start: 0,
      count: 1,
      values: Float32Array.from(this.transfer.apply(main.values)),
    });
    this.figure.show(0);
    this.follow(main);
  }

  follow(main: Figure): void {
    const { transfer, figure, pairing, last } = this;
    const { seconds = 0, pivots = [] } = state.steered ?? {};
    const elapsed = Math.abs(seconds - last.seconds);
    if (elapsed === 0) return;
    this.last = { seconds, pivots };
    const held = pivots.map((pivot, side) =>
      last.pivots[side] === undefined || elapsed > MAX_HOLD_SECONDS ? undefined : pivot,
    );
    const frame = transfer.apply(main.values).slice();
    this.feet?.apply(frame, held, elapsed);
    figure.showValues(frame);
    const hips = pairing.pairs.find(({ role }) => role === 'hips') ?? pairing.pairs.at(0);
    if (hips) figure.lead.subVectors(figure.nodes[hips.target], main.nodes[hips.source]);
  }
}

export function followSteering(): void {
  let live: LiveCharacter | undefined;
  onChange(
    () => [retargetState.result, retargetState.result?.pairing?.live && downloads.finished],
    () => {
      const { result, figure } = retargetState;
      const main = mainFigure();
      if (figure || !main || !result?.pairing?.live || !result.clip) return;
      const { character } = result.clip;
      const skin = character && skinOf(character);
      if (character && !skin) return;
      live = new LiveCharacter(main, result.clip, result.pairing.live, skin);
      retargetState.set({ figure: live.figure });
    },
  );
  onChange(
    () => [poseCount.value],
    () => {
      if (live?.figure !== retargetState.figure) live = undefined;
      if (state.steered && state.featured) live?.follow(state.figures[0]);
    },
  );
}
