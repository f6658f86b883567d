import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { toDigits } from '../../model/arithmetic';
import {
  AXES,
  type Axis,
  type Channel,
  type Quat,
  RIG_CHANNELS,
  type Skeleton,
  type Vec3,
} from '../../model/skeleton';
import type { TextRange } from '../../model/textRange';
import { splitCells } from '../text/cells';
import type { Findings } from '../text/findings';
import { quoted } from '../text/phrases';
import { readNumbers, readVector } from '../text/vector';
import { matchWords, rangeOfSpan, type Word } from '../text/words';
import type { Field, FieldGroup } from './asfSections';

export const DOFS: readonly Channel[] = [
  ...RIG_CHANNELS.translation,
  ...AXES.map((axis): Channel => ({ name: `r${'xyz'[axis]}`, kind: 'rotation', axis })),
  { name: 'l', kind: 'stretch', axis: 1 },
];

export const AXIS_ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];

/** Exporters round directions to a few digits. */
const DIRECTION_TOLERANCE = 0.02;

export interface Dofs {
  readonly channels: readonly Channel[];
  readonly channelRanges: readonly TextRange[];
}

type AngleUnit = Skeleton['angleUnit'];

function readLimits(lines: readonly string[]): [number, number][] {
  const numbers = lines
    .flatMap((line) => line.split(')'))
    .flatMap((pair) => splitCells(pair, 0, 2))
    .map(({ text, value }) =>
      /^[-+]?inf/i.test(text) ? (text.startsWith('-') ? -Infinity : Infinity) : value,
    );
  return Array.from({ length: numbers.length >> 1 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

/** A bad name still owns its column, so that the AMC's lines keep their length. */
export function readDofs(field: Field | undefined, limitLines: readonly string[], findings: Findings): Dofs {
  if (!field) return { channels: [], channelRanges: [] };
  const words = matchWords(field.rest.text, /[^\s(),]+/g, field.rest.start);
  const limits = readLimits(limitLines);
  const unused = new Set(DOFS);
  const channels = words.map((word, index): Channel => {
    const dof = DOFS.find(({ name }) => name === word.text.toLowerCase());
    const pair = limits.at(index);
    if (dof && unused.delete(dof)) return pair && !pair.some(Number.isNaN) ? { ...dof, limits: pair } : dof;
    const message = dof
      ? t`Found the dof ${quoted(word.text)} twice; expected each once.`
      : t`Found the dof ${quoted(word.text)}; expected tx, ty, tz, rx, ry, rz or l.`;
    findings.add('bad-dof', field.line, word, message);
    return { name: word.text, kind: 'unknown', axis: 0 };
  });
  return { channels, channelRanges: words.map((word) => rangeOfSpan(field.line, word)) };
}

export function readAxisOrder(word: Word | undefined, line: number, findings: Findings): Axis[] {
  const order = word?.text.toUpperCase() || 'XYZ';
  if (AXIS_ORDERS.includes(order)) return [...order].map((letter) => 'XYZ'.indexOf(letter) as Axis);
  if (word)
    findings.add(
      'bad-axis-order',
      line,
      word,
      t`Found the axis order ${quoted(word.text)}; expected X, Y and Z once each, as in XYZ.`,
    );
  return [0, 1, 2];
}

/** The angles are always about x, y, z; `order` says which is applied first. No rotation gives undefined. */
export function fixedRotation(angles: Vec3, order: readonly Axis[], angleUnit: AngleUnit): Quat | undefined {
  if (angles.every((angle) => angle === 0)) return undefined;
  const rotation: [number, number, number, number] = [0, 0, 0, 1];
  for (const axis of order.toReversed()) {
    const radians = angleUnit === 'degrees' ? (angles[axis] * Math.PI) / 180 : angles[axis];
    [quat.rotateX, quat.rotateY, quat.rotateZ][axis](rotation, rotation, radians);
  }
  return rotation;
}

/** From `axis 0 0 20 XYZ`. */
export function readBoneAxes(
  { fields }: FieldGroup,
  angleUnit: AngleUnit,
  findings: Findings,
): Quat | undefined {
  const field = fields.get('axis');
  if (!field) return undefined;
  const { line, head, rest } = field;
  const order = matchWords(rest.text, /(?<=^|[\s,)])(?!nan|inf)[a-z]+$/gi, rest.start).at(0);
  const text = rest.text.slice(0, order ? order.start - rest.start : undefined).trimEnd();
  const angles = readVector(head, { text, start: rest.start, end: rest.start + text.length }, line, findings);
  return fixedRotation(angles, readAxisOrder(order, line, findings), angleUnit);
}

/** The bone's far end: its unit direction times its length. */
export function readBoneTip({ opening, fields }: FieldGroup, findings: Findings): Vec3 {
  const [directionField, lengthField] = ['direction', 'length'].map((keyword) => fields.get(keyword));
  if (!directionField || !lengthField) {
    const { line, head } = opening;
    const message = t`Found no "${directionField ? 'length' : 'direction'}" in this bone; expected one.`;
    findings.add('missing-field', line, head, message, `${line}`);
    return [0, 0, 0];
  }
  const before = findings.all.length;
  const direction = readVector(directionField.head, directionField.rest, directionField.line, findings);
  const isWellFormed = findings.all.length === before;
  const [length] = readNumbers(lengthField.head, lengthField.rest, 1, lengthField.line, findings);
  const norm = vec3.length(direction);
  if (isWellFormed && length !== 0 && Math.abs(norm - 1) > DIRECTION_TOLERANCE) {
    const message = t`Found a direction of length ${toDigits(norm, 4)}; expected 1. It is normalised here, but not by every reader.`;
    findings.add('non-unit-direction', directionField.line, directionField.rest, message, '');
  }
  const scale = norm > 0 ? length / norm : 0;
  return [direction[0] * scale, direction[1] * scale, direction[2] * scale];
}
