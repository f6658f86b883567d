// Curves gathered into a chart for each variable, from any number of trials in constant memory.
import type { LimbSide } from '../../model/humanoid/roles';
import { CYCLE_POINTS, type CycleCurve, type GaitCycles, type Variable } from './cycles';
import { Tally } from './tally';

export interface MeanCycle {
  /** Of the strides. */
  readonly count: number;
  readonly mean: Float64Array;
  /** One stride has none. */
  readonly sd?: Float64Array;
  /** The mean foot off of these strides, in percent. */
  readonly footOff?: number;
}

export interface CyclePanel extends Readonly<Partial<Record<LimbSide | 'both', MeanCycle>>> {
  /** Tells variables apart, as one in two units is two. */
  readonly key: string;
  readonly variable: Variable;
  readonly bases: readonly CycleCurve['basis'][];
  readonly warnings: readonly string[];
}

export const panelKey = ({ id, unit }: Variable): string => `${id} ${unit}`;

class CycleTally {
  readonly values = new Tally(CYCLE_POINTS);
  readonly footOffs = new Tally(1);

  get meanCycle(): MeanCycle | undefined {
    const { values, footOffs } = this;
    const footOff = footOffs.count > 0 ? 100 * footOffs.means[0] : undefined;
    return values.count > 0
      ? { count: values.count, mean: values.means, sd: values.sds, footOff }
      : undefined;
  }
}

interface Gathered extends Record<LimbSide | 'both', CycleTally> {
  readonly variable: Variable;
  readonly bases: Set<CycleCurve['basis']>;
  readonly warnings: Set<string>;
}

export class PanelTally {
  private readonly gathered = new Map<string, Gathered>();

  add({ strides, curves }: Pick<GaitCycles, 'strides' | 'curves'>): this {
    const footOffs = new Map(strides.map(({ name, parameters }) => [name, parameters.stanceShare]));
    for (const { variable, side, basis, warnings, cycles } of curves) {
      const panel = this.gathered.get(panelKey(variable)) ?? {
        variable,
        left: new CycleTally(),
        right: new CycleTally(),
        both: new CycleTally(),
        bases: new Set(),
        warnings: new Set(),
      };
      this.gathered.set(panelKey(variable), panel);
      if (cycles.length > 0 || basis === 'unreliable') panel.bases.add(basis);
      if (cycles.length > 0) for (const warning of warnings) panel.warnings.add(warning);
      for (const { stride, values } of cycles) {
        const footOff = footOffs.get(stride);
        for (const tally of [panel[side], panel.both]) {
          tally.values.add(values);
          if (footOff !== undefined) tally.footOffs.add([footOff]);
        }
      }
    }
    return this;
  }

  /** An angle without a curve stays, as it has its place in the grid. */
  get panels(): CyclePanel[] {
    return [...this.gathered]
      .filter(([, { variable, both }]) => variable.section === 'angles' || both.values.count > 0)
      .map(([key, { variable, left, right, both, bases, warnings }]) => ({
        key,
        variable,
        left: left.meanCycle,
        right: right.meanCycle,
        both: both.meanCycle,
        bases: [...bases],
        warnings: [...warnings],
      }));
  }
}
