import { t } from '@vscode/l10n';
import type { Clip, SkeletonClip } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { emgFaults, faultSentences } from '../emg/emgFaults';
import { viewedClip } from '../placement/rootView';
import { finding, notScanned, type QualityFinding } from './finding';
import { FloorDetector } from './floor';
import { FreezeDetector } from './frozen';
import { scanPoints } from './pointQuality';
import { findPops, type Jump, jumpInto } from './pops';
import { FileFaults, ScannedClip } from './scannedClip';
import { findInsertedPoses } from './tPose';

/** A dip below the floor that a jump begins is a pop if it is over within this time. */
const BRIEF_SECONDS = 0.1;

/** A pop shows against two other steps. */
const MIN_FRAMES = 4;

/** Looks for faults in a motion, in frame order, and then in its EMG. */
export function findQuality(clip: Clip, placement: Placement): QualityFinding[] {
  if (clip.frameCount === 0) return [];
  return [...scanMotion(clip, placement), ...(clip.kind === 'markers' ? scanEmg(clip) : [])];
}

/** They are about whole channels, so they cover no frame. A channel without bursts may well be sound. */
function scanEmg(trial: MarkerTrial): QualityFinding[] {
  const codes = { dead: 'dead-emg', clipped: 'clipped-emg', hum: 'humming-emg' } as const;
  return faultSentences(trial.analog, emgFaults(trial)).flatMap(({ fault, message }) =>
    fault === 'steady' ? [] : [finding(codes[fault], { start: 0, end: 0 }, message)],
  );
}

/** The faults of the motion alone. One that cannot be scanned gets the one finding `not-scanned`. */
export function scanMotion(clip: Clip, placement: Placement): QualityFinding[] {
  if (clip.frameCount === 0) return [];
  if (placement.noFigure) return [notScanned(t`Motion quality was not scanned. ${placement.noFigure}`)];
  if (clip.frameCount < MIN_FRAMES)
    return [notScanned(t`Motion quality was not scanned: that takes at least ${MIN_FRAMES} frames.`)];
  return clip.kind === 'skeleton' ? scanSkeleton(clip, placement) : scanPoints(clip, placement);
}

function scanSkeleton(clip: SkeletonClip, placement: Placement): QualityFinding[] {
  const { frameCount } = clip;
  const faults = new FileFaults(clip);
  const scanned = new ScannedClip(viewedClip(clip, placement), placement);
  if (!scanned.isBody) return [notScanned(t`Motion quality was not scanned: the rig is no body with limbs.`)];
  const [freezes, floor] = [new FreezeDetector(scanned, faults), new FloorDetector(scanned)];
  const jumps: Jump[] = [];
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    freezes.visit(frameIndex);
    floor.visit(frameIndex);
    const jump = jumpInto(scanned, frameIndex);
    if (jump) jumps.push(jump);
  }

  // One cause gives one finding: each detector keeps out of what an earlier one has explained.
  const explained = Uint8Array.from({ length: frameCount }, (_, index) => Number(faults.lacksValues(index)));
  const isOpen = ({ start, end }: FrameSpan): boolean => explained.subarray(start, end).includes(0);
  const claim = (findings: QualityFinding[]): QualityFinding[] => {
    const open = findings.filter(isOpen);
    for (const { start, end } of open) explained.fill(1, start, end);
    return open;
  };
  const poses = claim(findInsertedPoses(scanned, jumps));
  const jumpFrames = new Set(jumps.map(({ frameIndex }) => frameIndex));
  // An animator holds a pose and moves on from it, while a capture that has dropped out jumps to catch up.
  const frozen = claim(freezes.finish().filter(({ end }) => !clip.skeleton.isRig || jumpFrames.has(end)));
  const dips = floor
    .finish((frameIndex) => explained[frameIndex] === 1)
    .filter(
      ({ start, end }) =>
        !jumpFrames.has(start) || end - start > Math.max(1, scanned.framesIn(BRIEF_SECONDS)),
    );
  const edges = new Set([...poses, ...frozen, ...dips].flatMap(({ start, end }) => [start, end]));
  const pops = findPops(
    scanned,
    jumps.filter(({ frameIndex }) => faults.isSoundStep(frameIndex) && !edges.has(frameIndex)),
  );
  return [...poses, ...frozen, ...dips, ...pops].sort((a, b) => a.start - b.start);
}
