import { t } from '@vscode/l10n';
import { spreadIndices } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Side } from '../../model/placement';
import { derivedPoints } from './derivedPoints';
import { inferLinks } from './inferLinks';
import { type Link, linkOf } from './linkEdits';
import { presetLinks } from './presetLinks';
import type { Samples } from './steadyPairs';
import { subjectsOf } from './subjects';

const SAMPLED_FRAMES = 48;
/** The search for neighbours is quadratic, so a trial with more markers gets presets alone. */
const MAX_INFERRED_MARKERS = 5000;

export interface FoundLinks {
  readonly links: readonly Link[];
  /** The marker sets that were recognised. */
  readonly presets: readonly string[];
  /** How many of the links come from distances. */
  readonly inferredCount: number;
}

/** Links within each subject: a preset's where the labels fit one, and inferred ones for the other markers. */
export function findLinks(trial: MarkerTrial, sides: readonly Side[], metresPerUnit: number): FoundLinks {
  const { points, body } = trial;
  if (body) {
    const { value, source } = body.layout;
    const links = body.bones.map(({ from, to }) => linkOf(from, to));
    return { links, presets: [source === 'assumed' ? t`${value}, assumed` : value], inferredCount: 0 };
  }
  const { names, ofPoint } = subjectsOf(trial);
  const derived = derivedPoints(points);
  const subjects = names.map(() => new Map<number, string>());
  points.forEach(({ name }, index) => derived[index] || subjects[ofPoint[index]]?.set(index, name));
  const markerCount = subjects.reduce((count, { size }) => count + size, 0);
  const samples = markerCount <= MAX_INFERRED_MARKERS ? sample(trial, metresPerUnit) : [];

  const presets = new Set<string>();
  const [given, inferred]: (readonly Link[])[][] = [[], []];
  for (const labels of subjects) {
    const matches = presetLinks(labels).sort((one, other) => other.prefix.length - one.prefix.length);
    // Prefixes such as `Anna_` and `Ben_` tell apart bodies that the file lists as one subject.
    const bodies = new Map<number, number[]>();
    for (const [index, label] of labels) {
      const owner = matches.length > 1 ? matches.findIndex(({ prefix }) => label.startsWith(prefix)) : 0;
      if (!bodies.get(owner)?.push(index)) bodies.set(owner, [index]);
    }
    for (const [owner, members] of bodies) {
      inferred.push(inferLinks(samples, members, sides, matches[owner]?.links));
    }
    for (const { name, links } of matches) {
      presets.add(name);
      given.push(links);
    }
  }
  return {
    links: [...given, ...inferred].flat(),
    presets: [...presets],
    inferredCount: inferred.flat().length,
  };
}

function sample(trial: MarkerTrial, metresPerUnit: number): Samples {
  const frames: Float32Array[] = [];
  for (const frameIndex of spreadIndices(trial.frameCount, SAMPLED_FRAMES)) {
    const frame = trial.readPositions(frameIndex, 1).map((value) => value * metresPerUnit);
    for (let at = 0; at < frame.length; at += 3) {
      // Some writers put a point that they lack at the origin.
      const size = Math.abs(frame[at]) + Math.abs(frame[at + 1]) + Math.abs(frame[at + 2]);
      if (!(size > 0 && size < Infinity)) frame.fill(NaN, at, at + 3);
    }
    frames.push(frame);
  }
  return frames;
}
