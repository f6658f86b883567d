import { measureMotion } from '../analysis/measures/measureMotion';
import { scanMotion } from '../analysis/quality/scanQuality';
import type { Clip } from '../model/clip';
import { tickCountOf } from '../model/frameClock';
import type { Placement } from '../model/placement';
import type { ClipMeasures } from './clipRow';

/** `Anna:LKNE` and `mixamorig1:Hips` are the same part whoever wears it. */
const withoutSubject = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

/** Bone lengths are left out, as they differ from person to person; so is the order of markers. */
function partsOf(clip: Clip): string[] {
  if (clip.kind === 'skeleton')
    return clip.skeleton.joints.map(({ name, parent }) => `${parent} ${withoutSubject(name)}`);
  return clip.points.flatMap(({ name, kind }) => (kind === 'marker' ? [withoutSubject(name)] : [])).sort();
}

/** What needs no look at the frames. `shorten` turns a text of any length into a key, such as its digest. */
export function listedClip(clip: Clip, shorten: (text: string) => string): ClipMeasures {
  const { kind, frameCount, frameRate, item } = clip;
  const parts = partsOf(clip);
  return {
    kind,
    frameCount,
    frameRate,
    durationSeconds: (clip.kind === 'skeleton' ? tickCountOf(clip) : frameCount) / frameRate.value,
    jointCount: parts.length,
    skeletonKey: parts.length > 0 ? shorten(JSON.stringify([kind, parts])) : undefined,
    ...(item && { item: { index: item.index, count: item.count } }),
  };
}

/** The rest, which takes about ten times as long as reading a skeleton's clip. */
export function measureClip(
  clip: Clip,
  placement: Placement,
): Pick<ClipMeasures, 'height' | 'unit' | 'qualityCount' | 'motion'> {
  const findings = scanMotion(clip, placement);
  const { skatingRatio, jerk, penetration, floating, reasons, assumed } = measureMotion(
    clip,
    placement,
  ).measures;
  return {
    height: placement.noFigure ? undefined : placement.size,
    unit: placement.unit,
    qualityCount: findings.some(({ code }) => code === 'not-scanned') ? undefined : findings.length,
    motion: { skatingRatio, jerk, penetration, floating, reasons, assumed },
  };
}
