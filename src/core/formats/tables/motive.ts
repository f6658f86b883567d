// OptiTrack Motive: a line of keys and values, then rows that give each column's type, name, quantity and axis.
import { t } from '@vscode/l10n';
import { markerNamed } from '../../model/markerTrial';
import { unitSpelt } from '../../model/units';
import { quoted } from '../text/phrases';
import { isBlank, type Line, numberAt, tripleCells, tripleStarts } from './line';
import type { TableProblems } from './problems';
import { Rows } from './rows';
import type { Layout, Table, TableParser } from './table';

/** Motive writes six or seven. */
const MAX_HEADER_LINES = 20;

class MotiveParser implements TableParser {
  private readonly header: Line[] = [];
  private body?: { readonly names: readonly string[]; readonly rows: Rows };

  constructor(private readonly problems: TableProblems) {}

  take(line: Line): void {
    if (isBlank(line)) return;
    if (this.body) this.body.rows.add(line);
    else if (/^frame$/i.test(line.fields[0])) this.body = this.readColumns(line);
    else if (this.header.length < MAX_HEADER_LINES) this.header.push(line);
  }

  finish(): Table | undefined {
    if (!this.body?.names.length) return undefined;
    const { names, rows } = this.body;
    const [header] = this.header;
    const unitName = this.textOf('length units');
    const unit = unitSpelt(unitName);
    if (!unit) {
      const message = t`Found the unit ${quoted(unitName)}; expected one such as mm, cm or m. The unit is guessed.`;
      this.problems.addAt(header, 'table-unit', message);
    }
    const statedFrameCount = this.numberOf('total exported frames');
    return {
      header,
      numbers: rows.numbers,
      times: rows.times.length > 0 ? rows.times : undefined,
      rate: this.numberOf('export frame rate') || this.numberOf('capture frame rate'),
      statedFrameCount,
      isSpliced: statedFrameCount > rows.numbers.length,
      unit: unit && { value: unit, source: 'stated' },
      up: { value: { axis: 1, sign: 1 }, source: 'assumed' },
      sections: [{ rows, points: names.map((name) => markerNamed(name, unit?.name)) }],
    };
  }

  /** Keys stand in every other cell, and their order differs between versions. */
  private cellOf(key: string): number | undefined {
    const at = this.header[0].fields.findIndex((field) => field.toLowerCase() === key);
    return at < 0 ? undefined : at + 1;
  }

  private textOf(key: string): string {
    return this.header[0].fields[this.cellOf(key) ?? -1] ?? '';
  }

  private numberOf(key: string): number {
    return numberAt(this.header[0], this.cellOf(key)) ?? NaN;
  }

  private readColumns(axes: Line): { names: string[]; rows: Rows } {
    const labels = this.header.slice(1).map(({ fields }) => fields);
    const typeRow = labels.findIndex((row) => row.some((cell) => /^(?:rigid body|bone|marker)/i.test(cell)));
    const [types = [], names = []] = typeRow < 0 ? [] : labels.slice(typeRow);
    const quantities = labels.at(-1) ?? [];
    const positions = tripleStarts(axes.fields, (axis) => axis).filter((at) =>
      /^position$/i.test(quantities[at]),
    );
    // In local space a bone's position counts from its parent.
    const isLocal = /^local$/i.test(this.textOf('coordinate space'));
    const measured = isLocal ? /^(?:marker|rigid body)$/i : /^(?:marker|rigid body|bone)$/i;
    const ofType = (type: RegExp): number[] => positions.filter((at) => type.test(types[at]));
    // Where a solved body expects its markers serves if there is nothing else.
    const starts = [ofType(measured), ofType(/marker$/i)].find(({ length }) => length > 0) ?? [];
    const values = tripleCells(starts);
    const read = new Set(values);
    this.problems.addLeftOut(
      axes,
      quantities.map((quantity, at) =>
        read.has(at) || !/^(?:position|rotation)$/i.test(quantity) ? '' : `${types[at] ?? ''} ${quantity}`,
      ),
    );
    const width = Math.max(axes.fields.length, quantities.length, types.length);
    const time = /^time(?!code)/i.test(axes.fields[1]) ? 1 : undefined;
    return {
      names: starts.map((at) => names[at] ?? ''),
      rows: new Rows({ frame: 0, time, values, sampleSize: 3, width }, this.problems),
    };
  }
}

export const MOTIVE: Layout = {
  id: 'motive',
  begins: /^[ ,;\t"]{0,40}format\sversion[ "]*[,;\t]/im,
  holdsMarkers: /[,;\t][ "]*(?:rigid body|bone|marker)(?: marker)?[ "]*[,;\t]/i,
  createParser: (problems) => new MotiveParser(problems),
};
