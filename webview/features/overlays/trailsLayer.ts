import { computed } from '@preact/signals-core';
import { Vector3 } from 'three';
import { bodyPartOf } from '../../../src/core/analysis/placement/bodyParts';
import { wordsOf } from '../../../src/core/model/sides';
import { markerFacts } from '../../../src/core/render/scene/markerFacts';
import type { WireClip } from '../../../src/protocol';
import { itemCountOf, itemNameOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { pathColor } from '../../scene/itemColor';
import type { Layer } from '../../scene/layer';
import { DOT, LINE, Solids, solidsLayer, UNLIT } from '../../scene/solids';
import { PoseProbe, selectionIn } from './poseProbe';
import { framesIn, TRAIL_SECONDS } from './state';

const UNNAMED_COUNT = 4;

/** For a hand and for a foot: what a name may say, best first. */
const LIMB_ENDS: readonly (readonly ((name: string) => boolean)[])[] = [
  [says(/^(?:left|right|l|r)?(?:hand|fin$|hm\d)/), says(/^(?:left|right|l|r)?(?:wri|wr[ab]$|[io]wr$)/)],
  [
    says(/^(?:left|right|l|r)?(?:foot|hee|fcc)/),
    (name) => bodyPartOf(name) === 'ankle',
    (name) => bodyPartOf(name) === 'toe',
  ],
];

function says(pattern: RegExp): (name: string) => boolean {
  return (name) => wordsOf(name).some((word) => pattern.test(word));
}

/** Each body's hands and feet. Where no name says which, the ends of the longest chains, or markers spread over the list. */
function extremitiesOf(clip: WireClip): number[] {
  const { figure, placement, frameCount } = clip;
  const { markers, derived, subjects } = markerFacts(clip);
  const items =
    figure.kind === 'skeleton'
      ? Array.from({ length: itemCountOf(clip) }, (_, index) => index)
      : markers
          .filter((index) => figure.missingFrameCounts[index] < frameCount)
          .sort((a, b) => Number(derived[a]) - Number(derived[b]));

  const found = new Map<string, number>();
  LIMB_ENDS.forEach((tests, limb) => {
    for (const test of tests) {
      for (const index of items) {
        const key = `${subjects.ofPoint[index]} ${placement.sides[index]} ${limb}`;
        if (placement.sides[index] !== 'centre' && !found.has(key) && test(itemNameOf(clip, index)))
          found.set(key, index);
      }
    }
  });
  if (found.size > 0) return [...found.values()];
  if (figure.kind === 'markers')
    return items.filter((_, i) => i % Math.ceil(items.length / UNNAMED_COUNT) === 0);

  const { joints } = figure.skeleton;
  const lengths: number[] = [];
  for (const { parent, offset } of joints)
    lengths.push(parent < 0 ? 0 : lengths[parent] + Math.hypot(...offset));
  const parents = new Set(joints.map(({ parent }) => parent));
  return items
    .filter((index) => !parents.has(index))
    .sort((a, b) => lengths[b] - lengths[a])
    .slice(0, UNNAMED_COUNT);
}

const MAX_TRAILS = 32;
/** To each side of the playhead. A faster clip is sampled at every few frames. */
const MAX_LINES = 250;
const MAX_DOTS = 40;
/** Radii, at the playhead and at the far end. */
const NEAR_PIXELS = 1.7;
const FAR_PIXELS = 0.45;
const DOT_PIXELS = 1.6;

/** Where the selected joints or markers have been, as a line, and where they will be, as dots. */
export function trailsLayer(figure: Figure): Layer {
  const reach = Math.min(framesIn(TRAIL_SECONDS, figure), figure.frames.reach);
  const lineStep = Math.ceil(reach / MAX_LINES);
  const dotStep = Math.ceil(reach / MAX_DOTS);
  const lines = new Solids(LINE, UNLIT, MAX_TRAILS * (MAX_LINES + 1));
  const dots = new Solids(DOT, UNLIT, MAX_TRAILS * MAX_DOTS);
  const probe = new PoseProbe(figure);
  const selection = computed(() => selectionIn(figure));
  const extremities = extremitiesOf(figure.clip);
  /** A ring of the frames in reach, so that a played frame poses just the one that comes into it. */
  const slotFrames = new Int32Array(reach * 2 + 1);
  const positions = new Float32Array(slotFrames.length * MAX_TRAILS * 3);
  const near = new Vector3();
  const far = new Vector3();
  let items: readonly number[] = [];

  /** Puts a trail's scene point in `out`, which is NaN in a gap. */
  function place(trail: number, frameIndex: number, out: Vector3): Vector3 {
    const slot = frameIndex % slotFrames.length;
    if (slotFrames[slot] !== frameIndex) {
      if (!probe.seek(frameIndex)) return out.setScalar(NaN);
      for (let i = 0; i < items.length && i < MAX_TRAILS; i++) {
        probe.item(items[i], out).toArray(positions, (slot * MAX_TRAILS + i) * 3);
      }
      slotFrames[slot] = frameIndex;
    }
    return out.fromArray(positions, (slot * MAX_TRAILS + trail) * 3).applyMatrix4(figure.space.fromFile);
  }

  return solidsLayer([lines, dots], {
    update(frame) {
      const wanted = selection.value ?? extremities;
      if (wanted !== items) slotFrames.fill(-1);
      items = wanted;
      const { shown } = figure;
      const pixel = frame.metresPerPixel;
      for (let trail = 0; typeof shown === 'number' && trail < Math.min(items.length, MAX_TRAILS); trail++) {
        if (figure.hidden[items[trail]]) continue;
        const color = pathColor(frame, figure, items[trail]);
        // Samples lie on multiples of the step, so that they stay put while the clip plays.
        const first = Math.max(0, shown - reach);
        place(trail, shown, near);
        for (let at = (Math.ceil(shown / lineStep) - 1) * lineStep; at >= first; at -= lineStep) {
          const radius = NEAR_PIXELS + ((FAR_PIXELS - NEAR_PIXELS) * (shown - at)) / reach;
          lines.between(near, place(trail, at, far), radius * pixel, color);
          near.copy(far);
        }
        for (let at = (Math.floor(shown / dotStep) + 1) * dotStep; at <= shown + reach; at += dotStep) {
          if (Number.isFinite(place(trail, at, far).lengthSq())) dots.ball(far, DOT_PIXELS * pixel, color);
        }
      }
    },
  });
}
