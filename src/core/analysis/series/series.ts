import { t } from '@vscode/l10n';

/** What can be plotted, and how many joints, points, channels or plates each names. */
export const INDEX_COUNTS = {
  /** Of a joint. */
  channels: 1,
  /** Of a joint or point. For a model output, such as an angle, these are its stored components. */
  position: 1,
  speed: 1,
  acceleration: 1,
  residual: 1,
  distance: 2,
  /** At the second of three. */
  angle: 3,
  analog: 1,
  force: 1,
  centreOfPressure: 1,
  freeMoment: 1,
} as const;

export type Quantity = keyof typeof INDEX_COUNTS;

export const PLATE_QUANTITIES = ['force', 'centreOfPressure', 'freeMoment'] as const;

export function quantityName(quantity: Quantity): string {
  return {
    channels: t`channels`,
    position: t`position`,
    speed: t`speed`,
    acceleration: t`acceleration`,
    residual: t`residual`,
    distance: t`distance`,
    angle: t`angle`,
    analog: t`analog`,
    force: t`force`,
    centreOfPressure: t`centre of pressure`,
    freeMoment: t`free moment`,
  }[quantity];
}

export interface SeriesSource {
  readonly quantity: Quantity;
  readonly indices: readonly number[];
  /** For a plate. */
  readonly removeBaseline?: boolean;
}

export interface Curve {
  /** Such as `X` or `Zrotation`; empty where the series has one curve. */
  readonly name: string;
  readonly unit: string;
  /** 0 to 2 for a component along or about X, Y or Z. */
  readonly axis?: number;
  /** Into its joint's channels. */
  readonly channelIndex?: number;
  /** NaN in gaps. */
  readonly values: Float32Array;
}

/** Curves over a whole clip, in the file's units and axes. Sample `i` is at frame index `i / samplesPerFrame`. */
export interface Series {
  readonly title: string;
  readonly samplesPerFrame: number;
  readonly curves: readonly Curve[];
  /** Why there are no curves, as a sentence for the user. */
  readonly fault?: string;
}

export function isPlateQuantity(quantity: Quantity): quantity is (typeof PLATE_QUANTITIES)[number] {
  return PLATE_QUANTITIES.some((other) => other === quantity);
}

export function sourceKey({ quantity, indices, removeBaseline }: SeriesSource): string {
  return `${quantity} ${indices.join()}${removeBaseline ? ' zeroed' : ''}`;
}
