import { t } from '@vscode/l10n';
import { type AxisMap, turnBetween } from '../../../model/axisMap';
import type { LengthUnit, UpAxis } from '../../../model/clipBase';
import { AXES, type Quat } from '../../../model/skeleton';
import { upAxisName } from '../../../model/upAxis';
import type { ExportSource } from '../exporter';

/** The least turn that takes `up` to +Y. For +Z that is the one Blender undoes; for −Y, half a turn about X. */
export function turnToYUp({ axis, sign }: UpAxis): Quat {
  if (axis === 1) return sign > 0 ? [0, 0, 0, 1] : [1, 0, 0, 0];
  const sine = sign * Math.SQRT1_2;
  return axis === 0 ? [0, 0, sine, Math.SQRT1_2] : [-sine, 0, 0, Math.SQRT1_2];
}

/** The same turn without rounding, for vectors. */
export function mapToYUp(up: UpAxis): AxisMap {
  return turnBetween(up, { axis: 1, sign: 1 });
}

/** What it makes of x, y and z, such as `x, z, -y`. */
export function axesWithYUp(up: UpAxis): string {
  const { axes, signs } = mapToYUp(up);
  const sources = AXES.map((to) => axes.indexOf(to));
  return sources.map((from) => (signs[from] < 0 ? '-' : '') + 'xyz'[from]).join(', ');
}

/** For a target that states its unit and has +Y up. */
export function spaceNotes(
  { placement, template }: ExportSource,
  target: string,
  targetUnit: LengthUnit,
): string[] {
  const { unit, up } = placement;
  // A retargeted clip has its character's unit and axes, and not those of the file that gave the motion.
  const input = template ? t`the character` : t`the input`;
  const notes: string[] = [];
  if (unit.source === 'assumed')
    notes.push(t`The ${target} is in ${targetUnit.name}; ${input}'s unit is assumed: ${unit.value.name}.`);
  else if (unit.value.metres !== targetUnit.metres)
    notes.push(t`Lengths are converted from ${unit.value.name} to ${targetUnit.name}.`);
  const isTurned = up.value.axis !== 1 || up.value.sign < 0;
  if (isTurned || up.source === 'assumed') {
    const axis = upAxisName(up.value);
    const turned = `(${axesWithYUp(up.value).replaceAll('-', '−')})`;
    const change = isTurned ? t`, so (x, y, z) becomes ${turned}` : '';
    notes.push(
      up.source === 'assumed'
        ? t`The ${target} has +Y up; ${input} is assumed to have ${axis} up${change}.`
        : t`The ${target} has +Y up; ${input} has ${axis} up${change}.`,
    );
  }
  return notes;
}
