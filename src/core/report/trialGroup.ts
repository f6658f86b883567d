import { t } from '@vscode/l10n';
import { type EventSource, eventSourceOf, type GaitCycles } from '../analysis/cycles/cycles';
import { oddStridesNote } from '../analysis/cycles/findCycles';
import { PanelTally } from '../analysis/cycles/meanCycles';
import { ParameterTally } from '../analysis/cycles/strideParameters';
import { mean } from '../model/arithmetic';
import type { LimbSide } from '../model/humanoid/roles';

/** What a report lists of one trial. */
export interface TrialRow extends Readonly<Record<LimbSide, number>> {
  readonly file: string;
  readonly subject: string;
  readonly bodyMass?: number;
  readonly eventsFrom: EventSource;
  readonly speed?: number;
  readonly leftOut: readonly string[];
}

/** The trials whose strides a report pools. It keeps their running means, and none of their curves. */
export class TrialGroup {
  readonly trials: TrialRow[] = [];
  readonly parameters = {
    left: new ParameterTally(),
    right: new ParameterTally(),
    both: new ParameterTally(),
  };
  readonly curves = new PanelTally();
  /** Each note, with the trials that it is about, counted from 1. */
  readonly notes = new Map<string, number[]>();
  /** The files that gave nothing. */
  passedOverCount = 0;

  constructor(readonly label?: string) {}

  /** Gives the reason if the trial is passed over. A dance or a static trial's shuffling would spoil every mean. */
  add(cycles: GaitCycles, file = ''): string | undefined {
    const { subject, strides, leftOut, bodyMass, notes, caveat } = cycles;
    const eventsFrom = eventSourceOf(strides);
    if (!eventsFrom || caveat) {
      this.passedOverCount++;
      return caveat ?? t`Every stride is left out.`;
    }
    for (const { side, parameters } of strides)
      for (const tally of [this.parameters[side], this.parameters.both]) tally.add(parameters);
    this.curves.add(cycles);
    const speeds = strides.flatMap(({ parameters }) => parameters.speed ?? []);
    const left = strides.filter(({ side }) => side === 'left').length;
    const number = this.trials.push({
      file,
      subject,
      bodyMass,
      eventsFrom,
      left,
      right: strides.length - left,
      speed: speeds.length > 0 ? mean(speeds) : undefined,
      leftOut: leftOut.map(({ name }) => name),
    });
    for (const note of [...oddStridesNote(strides), ...notes]) {
      const numbers = this.notes.get(note) ?? [];
      this.notes.set(note, numbers);
      numbers.push(number);
    }
    return undefined;
  }
}
