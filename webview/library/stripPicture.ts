import { html, svg, type TemplateResult } from 'lit';
import { POSE_BOX, type PoseStrip } from '../../src/core/audit/poseStrip';

/** A figure is much narrower than its box, so the boxes overlap. */
const STEP = 0.7 * POSE_BOX;
const MARGIN = 4;

export function stripPicture({ poses, sides, bones }: PoseStrip): TemplateResult {
  // A line without length is drawn as its round caps.
  const lines = bones.length > 0 ? bones : sides.map((_, point) => [point, point]);
  const paths = { centre: '', right: '', left: '' };
  for (const [index, pose] of poses.entries()) {
    const at = (point: number): string => `${pose[2 * point] + index * STEP} ${pose[2 * point + 1]}`;
    for (const [from, to] of lines)
      if (pose[2 * from] >= 0 && pose[2 * to] >= 0) paths[sides[to]] += `M${at(from)}L${at(to)}`;
  }
  const width = POSE_BOX + (poses.length - 1) * STEP;
  return html`<svg
    class=${bones.length > 0 ? 'bones' : 'dots'}
    aria-hidden="true"
    viewBox="0 ${-MARGIN} ${width} ${POSE_BOX + 2 * MARGIN}"
    preserveAspectRatio="xMinYMid"
  >
    ${Object.entries(paths).map(([side, d]) => svg`<path class=${side} d=${d}></path>`)}
  </svg>`;
}
