// Vicon Nexus, Tracker and Workstation: sections of a title, a rate, names, components, units and rows.
import { t } from '@vscode/l10n';
import type { AnalogChannel, TrialEvent } from '../../model/clipBase';
import type { TrialPoint } from '../../model/markerTrial';
import { LENGTH_UNITS, unitSpelt } from '../../model/units';
import { LimitExceeded, TEXT_LIMITS } from '../text/limits';
import { isBlank, isNumberAt, type Line, numberAt, tripleCells, tripleStarts } from './line';
import { pointOfUnit } from './points';
import type { TableProblems } from './problems';
import { Rows } from './rows';
import type { Layout, Table, TableParser } from './table';

/** The first of these that a file has gives its frames. */
const POINT_TITLES = ['trajectories', 'objects', 'segments', 'model outputs'];
const TITLES = [...POINT_TITLES, 'devices', 'events', 'joints', 'analog', 'analysis'];
const TITLE = `(?:${TITLES.join('|')}|force ?plates|gait cycle parameters)`;
const IS_TITLE = new RegExp(`^${TITLE}$`, 'i');
const IS_FRAME_LABEL = /^(?:frame|field ?#)$/i;

interface Section {
  readonly title: string;
  readonly start: Line;
  rate?: number;
  names?: Line;
  /** The line that starts with `Frame`. */
  labels?: Line;
  units?: Line;
  rows?: Rows;
  points: TrialPoint[];
  channels: AnalogChannel[];
}

/** For each column, the name above it or above an earlier one. */
function ownersOf(names: readonly string[], width: number): string[] {
  let owner = '';
  return Array.from({ length: width }, (_, at) => (owner = names[at] || owner));
}

class ViconParser implements TableParser {
  private readonly sections = new Map<string, Section>();
  /** Absent within a section that is not read. */
  private current?: Section;
  private readonly events: TrialEvent[] = [];
  private readonly leftOut = new Set<string>();
  /** A word alone on its line, which is a title if a rate follows. */
  private possibleTitle?: Line;
  private first?: Line;

  constructor(private readonly problems: TableProblems) {}

  take(line: Line): void {
    if (isBlank(line)) return;
    const { possibleTitle } = this;
    this.possibleTitle = undefined;
    if (possibleTitle && rateIn(line)) this.open(possibleTitle);
    else if (possibleTitle) this.current?.rows?.add(possibleTitle);
    const isWord = !isNumberAt(line, 0) && line.fields.findLastIndex(Boolean) === 0;
    // A graph that is saved from Nexus has no title and no rate.
    if (!this.first && !isWord) this.open(line, 'trajectories');
    if (isWord && (IS_TITLE.test(line.fields[0]) || !this.first)) this.open(line);
    else if (isWord && (this.current?.rows || !this.current)) this.possibleTitle = line;
    else if (this.current) this.read(this.current, line);
  }

  finish(): Table | undefined {
    if (this.possibleTitle) this.current?.rows?.add(this.possibleTitle);
    const withRows = (title: string): (Section & { rows: Rows })[] => {
      const section = this.sections.get(title);
      return section?.rows?.valueCount ? [{ ...section, rows: section.rows }] : [];
    };
    const [devices] = withRows('devices');
    const candidates = POINT_TITLES.flatMap(withRows);
    const main = candidates.at(0) ?? devices;
    if (!main || !this.first) return undefined;
    const unitOf = ({ points }: Section): string | undefined =>
      points.find(({ kind }) => kind === 'marker')?.unit;
    const unit = candidates.map(unitOf).find(Boolean) ?? 'mm';
    const sections = candidates.filter((each) => each.rate === main.rate && (unitOf(each) ?? unit) === unit);

    let { rate } = main;
    let { numbers } = main.rows;
    let samplesPerFrame = (devices?.rate ?? NaN) / (rate ?? NaN);
    if (main === devices) {
      samplesPerFrame = 1 + devices.rows.subFrames.reduce((last, each) => (each > last ? each : last), 0);
      rate &&= rate / samplesPerFrame;
      numbers = numbers.filter((number, row, all) => number !== all[row - 1]);
    }
    const hasAnalog = samplesPerFrame >= 1 && Math.abs(samplesPerFrame - Math.round(samplesPerFrame)) < 0.01;
    for (const each of [...candidates, ...(devices && !hasAnalog ? [devices] : [])])
      if (!sections.includes(each)) this.leftOut.add(each.start.fields[0]);
    for (const { start, names, labels } of this.sections.values())
      if (names && !labels)
        this.problems.addAt(
          start,
          'table-header',
          t`Found no line that starts with "Frame" in this section, so it is not read.`,
        );
    this.problems.addLeftOut(this.first, this.leftOut);
    return {
      header: main.names ?? main.start,
      numbers,
      rate,
      unit: { value: unitSpelt(unit) ?? LENGTH_UNITS.mm, source: 'stated' },
      up: { value: { axis: 2, sign: 1 }, source: 'assumed' },
      sections,
      analog: hasAnalog ? { ...devices, samplesPerFrame: Math.round(samplesPerFrame) } : undefined,
      // Capture frame 1 is at time zero.
      events: this.events.flatMap((event) => (rate ? { ...event, frame: 1 + event.time * rate } : [])),
    };
  }

  private open(start: Line, title = start.fields[0].toLowerCase()): void {
    this.first ??= start;
    const isRead = [...POINT_TITLES, 'devices', 'events'].includes(title) && !this.sections.has(title);
    this.current = isRead ? { title, start, points: [], channels: [] } : undefined;
    if (this.current) this.sections.set(title, this.current);
    else this.leftOut.add(start.fields[0]);
  }

  private read(section: Section, line: Line): void {
    if (section.rows) return section.rows.add(line);
    if (section.title === 'events') return this.readEvent(line);
    const { labels } = section;
    if (!labels) {
      if (IS_FRAME_LABEL.test(line.fields[0])) section.labels = line;
      else if (!section.rate && rateIn(line)) section.rate = rateIn(line);
      else section.names = line;
    } else if (isNumberAt(line, 0)) {
      section.rows = this.startRows(section, labels);
      section.rows.add(line);
    } else if (section.names) {
      section.units ??= line;
    } else {
      // A saved graph has its names beside `Frame`, and the components below them.
      [section.names, section.labels] = [labels, line];
    }
  }

  private readEvent(line: Line): void {
    const [subject, context, label, , description] = line.fields;
    if (isNumberAt(line, 3))
      this.events.push({ subject, context, label, description, time: numberAt(line, 3) ?? 0 });
  }

  private startRows(section: Section, { fields: labels }: Line): Rows {
    const [names, units] = [section.names?.fields ?? [], section.units?.fields ?? []];
    const width = Math.max(labels.length, units.length);
    if (width > TEXT_LIMITS.channels) throw new LimitExceeded(TEXT_LIMITS.channels, t`channels`);
    const leadCount = [labels[1], names[1]].some((label) => /^sub\s?frame$/i.test(label)) ? 2 : 1;
    const owners = ownersOf(names, width);
    const filled = [...labels.keys()].filter((at) => at >= leadCount && (labels[at] || units[at]));
    if (section.title === 'devices') {
      const counts = new Map<string, number>();
      for (const at of filled) counts.set(labels[at], (counts.get(labels[at]) ?? 0) + 1);
      const isDistinct = (label: string): boolean => counts.get(label) === 1 && /\D/.test(label);
      section.channels = filled.map((at) => ({
        name: isDistinct(labels[at]) ? labels[at] : `${owners[at]} ${labels[at]}`.trim(),
        description: owners[at],
        unit: units[at] ?? '',
      }));
      const subFrame = leadCount > 1 ? 1 : undefined;
      return new Rows({ frame: 0, subFrame, values: filled, sampleSize: 1, width }, this.problems);
    }
    // A name's later triples are its velocity and acceleration.
    const starts = tripleStarts(labels, (label) => /^T?([XYZ])$/i.exec(label)?.[1]).filter(
      (at) => names[at] || !/\/s/.test(units[at] ?? ''),
    );
    section.points = starts.map((at) => {
      const name = names[at] || /^T/i.test(labels[at]) ? owners[at] : '';
      return pointOfUnit(name, unitSpelt(units[at] || 'mm') ?? units[at]);
    });
    const values = tripleCells(starts);
    const read = new Set(values);
    for (const at of filled) if (!read.has(at)) this.leftOut.add(labels[at]);
    return new Rows({ frame: 0, values, sampleSize: 3, width }, this.problems);
  }
}

/** Of a line such as `100`, `59,94` or `100,Hz`. */
function rateIn({ text }: Line): number | undefined {
  const rate = /^[\s,;"]*(\d+(?:[.,]\d+)?)[\s,;"]*(?:Hz[\s,;"]*)?$/i.exec(text)?.[1];
  return rate === undefined ? undefined : Number(rate.replace(',', '.'));
}

const PADDING = String.raw`[ ,;\t"]`;

export const VICON: Layout = {
  id: 'vicon',
  begins: new RegExp(
    String.raw`^${PADDING}{0,40}(?:${TITLE}${PADDING}*[\r\n][\s,;"]*\d[\d.]*(?:,\d+)?${PADDING}*(?:Hz${PADDING}*)?[\r\n]|frame${PADDING}+sub ?frame${PADDING}+[^\s,;"][^\r\n]*[\r\n][\s,;"]*[RT]?X\b)`,
    'im',
  ),
  holdsMarkers:
    /^[ ,;\t"]{0,40}(?:trajectories|model outputs|field ?#|frame[ ,;\t"]+sub|subject[ ,;\t"]+context)/im,
  createParser: (problems) => new ViconParser(problems),
};
