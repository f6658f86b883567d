import { localName } from '../../src/core/analysis/compare/matchNames';
import { itemCountOf, itemNameOf } from '../figure/clipFacts';
import type { Figure } from '../figure/figure';
import { selectionOf, type ViewerState } from '../state/viewerState';

/** The selection as one figure's indices: the main figure's own, or its namesakes in another figure. */
export class FigureSelection {
  private selected?: number;
  private alsoSelected?: readonly number[];
  private indices?: readonly number[];

  constructor(private readonly figure: Figure) {}

  /** Absent while nothing is selected. The list is the same object until the selection changes. */
  within(state: Readonly<ViewerState>): readonly number[] | undefined {
    if (state.selected === this.selected && state.alsoSelected === this.alsoSelected) return this.indices;
    ({ selected: this.selected, alsoSelected: this.alsoSelected } = state);
    return (this.indices = this.find(state));
  }

  /** Apart from `within`, which runs for each frame: a function with closures allocates as it is entered. */
  private find(state: Readonly<ViewerState>): readonly number[] | undefined {
    const { clip } = this.figure;
    const main = state.figures[0].clip;
    const picked = selectionOf(state);
    const keyOf = (of: typeof clip, index: number): string => localName(itemNameOf(of, index)).toLowerCase();
    const names = new Set(picked.map((index) => keyOf(main, index)));
    const own =
      clip === main
        ? picked
        : [...Array(itemCountOf(clip)).keys()].filter((index) => names.has(keyOf(clip, index)));
    const placed = own.filter(
      (index) => clip.figure.kind === 'skeleton' || clip.figure.points[index].kind === 'marker',
    );
    return picked.length > 0 ? placed : undefined;
  }
}
