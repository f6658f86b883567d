import type { Change } from '../model/change';
import type { SkeletonClip } from '../model/clip';

export type Repaired = Change<SkeletonClip>;
