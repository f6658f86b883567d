import { vec3 } from 'gl-matrix';
import { mean } from '../../model/arithmetic';
import type { SideMatch } from '../../model/sides';
import { type BodyPart, levelOf } from './bodyParts';
import { type Box, boxOf, type Cloud, sizeOf } from './cloud';

/** What the names say, per joint or point. */
export interface Anatomy {
  readonly kind: 'skeleton' | 'markers';
  readonly parts: readonly (BodyPart | undefined)[];
  readonly matches: readonly SideMatch[];
}

/** The evidence that every guess draws on. */
export interface MeasuredFigure extends Anatomy {
  /** The opening frame comes first. */
  readonly clouds: readonly Cloud[];
  /** Around each cloud. */
  readonly boxes: readonly Box[];
  /** Zero for a lone point. */
  readonly size: number;
  /** From feet to head and as long as the person is tall, for each frame in which the names tell. */
  readonly bodyAxes: readonly vec3[];
}

/** Named points must span this share of a person's height to show which way the body runs. */
const MIN_SPAN = 0.2;

/** The least-squares slope of position against the height that each name implies. */
function bodyAxisOf(cloud: Cloud, { parts, kind }: Anatomy): vec3 | undefined {
  // Each level counts once, or thirty toe joints would outweigh the head.
  const levels = new Map<number, { sum: vec3; count: number }>();
  parts.forEach((part, index) => {
    const [level, point] = [levelOf(part, kind), cloud[index]];
    if (level === undefined || !point) return;
    const group = levels.get(level) ?? { sum: [0, 0, 0], count: 0 };
    vec3.add(group.sum, group.sum, point);
    group.count++;
    levels.set(level, group);
  });
  const heights = [...levels.keys()];
  if (Math.max(...heights) - Math.min(...heights) < MIN_SPAN) return undefined;
  const middle = mean(heights);
  const variance = heights.reduce((sum, level) => sum + (level - middle) ** 2, 0);
  const axis: vec3 = [0, 0, 0];
  for (const [level, { sum, count }] of levels)
    vec3.scaleAndAdd(axis, axis, sum, (level - middle) / variance / count);
  return axis;
}

export function measureFigure(anatomy: Anatomy, samples: readonly Cloud[]): MeasuredFigure {
  const clouds = samples.filter((cloud) => cloud.some(Boolean));
  const size = sizeOf(clouds);
  const bodyAxes = clouds
    .map((cloud) => bodyAxisOf(cloud, anatomy))
    .filter((axis) => axis !== undefined)
    .filter((axis) => vec3.length(axis) > size * 0.01);
  return { ...anatomy, clouds, boxes: clouds.map(boxOf), size, bodyAxes };
}
