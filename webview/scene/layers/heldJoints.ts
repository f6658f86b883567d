import { Vector3 } from 'three';
import type { Figure } from '../../figure/figure';
import type { Layer } from '../layer';
import { toScreen } from '../projection';

const RADIUS_PIXELS = 6;

/** A diamond on each joint whose value is held over from an earlier frame, so that colour is not the only cue. */
export function heldJointsLayer(figure: Figure): Layer | undefined {
  if (figure.clip.figure.kind !== 'skeleton') return undefined;
  const at = new Vector3();
  return {
    paint(context, frame) {
      if (figure.lackingCount === 0 || figure.isConcealed) return;
      context.beginPath();
      for (let joint = 0; joint < figure.lacking.length; joint++) {
        if (!figure.lacking[joint] || !toScreen(at.copy(figure.nodes[joint]), frame)) continue;
        context.moveTo(at.x - RADIUS_PIXELS, at.y);
        context.lineTo(at.x, at.y - RADIUS_PIXELS);
        context.lineTo(at.x + RADIUS_PIXELS, at.y);
        context.lineTo(at.x, at.y + RADIUS_PIXELS);
        context.closePath();
      }
      context.lineWidth = 1.25;
      context.strokeStyle = frame.palette.css.foreground;
      context.stroke();
    },
  };
}
