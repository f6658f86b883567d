import type { TrialPoint } from '../../model/markerTrial';

const DERIVED_NAMES = [
  // Joint centres, midpoints and the centre of mass.
  /JC\d?$|^mid[A-Z]|^Cent(?:re|er)OfMass/,
  // The frames that BodyBuilder models write, and plate corners.
  /^(?:AXIS[XYZ]|ORIGIN)|^fp\d+(?:corner\d|origin)$/,
  // The conventional gait model's construction points for the arms.
  /^[LR](?:VWM|CVM|MWP)$/,
  // Cortex's virtual markers, whole or cut to four letters. `V.Sacral` is a real one.
  /^V_(?!Sacr)|^V(?:MID|PEL|[LR](?:HI|KN|AN|HA|TO))$/,
];

/** The endings of a segment's axis points: Plug-in Gait's origin, anterior, lateral and proximal, and others'. */
const AXIS_FAMILIES = [
  ['O', 'A', 'L', 'P'],
  ['X', 'Y', 'Z'],
];

/** Per point: whether its name shows that software placed it, as a joint centre or the end of an axis. */
export function derivedPoints(points: readonly Pick<TrialPoint, 'name' | 'kind'>[]): boolean[] {
  const names = new Set(points.map(({ name }) => name));
  return points.map(({ name, kind }) => {
    if (kind !== 'marker') return false;
    const local = name.slice(name.lastIndexOf(':') + 1);
    if (DERIVED_NAMES.some((pattern) => pattern.test(local))) return true;
    if (local.length < 4) return false;
    const [stem, ending] = [name.slice(0, -1), name.slice(-1)];
    const isOf = (family: readonly string[]): boolean =>
      family.includes(ending) && family.every((other) => names.has(stem + other));
    return AXIS_FAMILIES.some(isOf) || (names.has(stem) && isOf(['Y', 'Z']));
  });
}
