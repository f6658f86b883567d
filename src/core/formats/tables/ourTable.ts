// The table of positions that csv/exportCsv.ts writes: `frame,time (s),LKNE_x (mm),…`.
import { t } from '@vscode/l10n';
import type { Fact, LengthUnit } from '../../model/clipBase';
import { describeAngles } from '../../model/estimates';
import type { TrialPoint } from '../../model/markerTrial';
import { LENGTH_UNITS } from '../../model/units';
import { isBlank, type Line, tripleCells, tripleStarts } from './line';
import { pointOfUnit } from './points';
import type { TableProblems } from './problems';
import { Rows } from './rows';
import type { Layout, Table, TableParser } from './table';

const HEADING = /^([^]*)_([xyz])(?:\s*\((?:(assumed|estimated|unreliable) ?)?([^()]*)\))?$/i;

/** The writer puts an apostrophe before what a spreadsheet would take for a formula. */
const withoutGuard = (name: string): string => name.replace(/^'(?=\s*[=+\-@])/, '');

function lengthUnitIn(heading: string): Fact<LengthUnit> | undefined {
  const [, , , qualifier, name = ''] = HEADING.exec(heading) ?? [];
  const value = Object.values<LengthUnit>(LENGTH_UNITS).find(
    (unit) => unit.name.toLowerCase() === name.toLowerCase(),
  );
  return value && { value, source: qualifier?.toLowerCase() === 'assumed' ? 'assumed' : 'stated' };
}

function pointOf(headings: readonly string[]): TrialPoint {
  const parts = headings.map((heading) => HEADING.exec(heading) ?? []);
  const [, name = '', , , unit = ''] = parts[0];
  const point = pointOfUnit(withoutGuard(name), lengthUnitIn(headings[0])?.value ?? unit);
  const qualifiers = parts.map(([, , , qualifier]) => qualifier?.toLowerCase());
  if (!qualifiers.some((each) => each === 'estimated' || each === 'unreliable')) return point;
  const description = describeAngles(qualifiers.map((each) => (each === 'unreliable' ? each : 'estimated')));
  return { ...point, description };
}

class OurTableParser implements TableParser {
  private body?: { readonly header: Line; readonly starts: readonly number[]; readonly rows: Rows };

  constructor(private readonly problems: TableProblems) {}

  take(line: Line): void {
    if (isBlank(line)) return;
    if (this.body) return this.body.rows.add(line);
    const starts = tripleStarts(line.fields, (heading) => HEADING.exec(heading)?.[2]);
    const values = tripleCells(starts);
    const columns = { frame: 0, time: 1, values, sampleSize: 3, width: line.fields.length } as const;
    this.body = { header: line, starts, rows: new Rows(columns, this.problems) };
  }

  finish(): Table | undefined {
    if (!this.body) return undefined;
    const { header, starts, rows } = this.body;
    const { fields } = header;
    const unit = starts.map((start) => lengthUnitIn(fields[start])).find(Boolean);
    if (!unit) {
      const message = t`Found no columns of positions, such as "LKNE_x (mm)". A table of channels, analog samples or events is not read back.`;
      return void this.problems.addAt(header, 'table-header', message);
    }
    const read = new Set([0, 1, ...tripleCells(starts)]);
    this.problems.addLeftOut(
      header,
      fields.filter((_, at) => !read.has(at)),
    );
    const points = starts.map((start) => pointOf(fields.slice(start, start + 3)));
    return { header, numbers: rows.numbers, times: rows.times, unit, sections: [{ rows, points }] };
  }
}

export const OUR_TABLE: Layout = {
  id: 'csv',
  begins: /^[ ,;\t"]{0,40}frame[ ,;\t"]+time \(s\)/im,
  holdsMarkers: /_x ?\((?:assumed )?(?:[mcd]?m|in|ft|CMU units)\)/i,
  keepsZeros: true,
  createParser: (problems) => new OurTableParser(problems),
};
