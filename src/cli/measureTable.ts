// What `mocap measure` prints.
import { upName } from '../app/info';
import { DIGITS, type MeasuredClip, measureRecord, rounded } from '../app/measure';
import {
  assumptionsOf,
  MEASURE_NAMES,
  type MotionMeasures,
  reasonsText,
  THRESHOLDS,
} from '../core/analysis/measures/definitions';
import { csvLine } from '../core/formats/csv/csvText';
import { toDigits } from '../core/model/arithmetic';
import { jsonTable, type TableFormat } from './streamedTable';

const CSV_TABLE: TableFormat<MeasuredClip> = {
  head: [
    'file,item,item_name,frames,skating_ratio,jerk_m_s3,penetration_m,floating_m,rate_fps,unit,assumed,reasons',
  ],
  lines: ({ file, item, itemName, frameCount, measures }) => [
    csvLine([
      file,
      item,
      itemName ?? undefined,
      frameCount,
      ...MEASURE_NAMES.map((name) => rounded(measures[name]) ?? undefined),
      toDigits(measures.frameRate.value, DIGITS),
      measures.unit.value.name,
      measures.assumed.join(' '),
      reasonsText(measures),
    ]),
  ],
};

const { contactHeight, skatingSpeed, skatingFrames } = THRESHOLDS;
export const DEFINITIONS = [
  `Skating      share of frames in which a toe is under ${contactHeight * 100} cm above the floor and faster than ${skatingSpeed} m/s, also in a mean of ${skatingFrames} frames`,
  'Jerk         mean over joints and frames',
  'Penetration  mean depth of the lowest point below the floor',
  `Floating     mean height of the lowest point beyond ${contactHeight * 100} cm above the floor`,
  'The floor is at zero, at the force plates or at --floor-height.',
];

const COLUMNS = [
  { name: 'skatingRatio', heading: 'Skating', factor: 1, decimals: 3 },
  { name: 'jerk', heading: 'Jerk (m/s³)', factor: 1, decimals: 1 },
  { name: 'penetration', heading: 'Penetration (cm)', factor: 100, decimals: 2 },
  { name: 'floating', heading: 'Floating (cm)', factor: 100, decimals: 2 },
] as const;

function assumedText({ assumed, frameRate, unit, up, contactFloor }: MotionMeasures): string {
  const texts = {
    frameRate: `${toDigits(frameRate.value, 4)} fps`,
    unit: unit.value.name,
    up: `${upName({ up })} up`,
    body: 'stand-in body',
    floor: contactFloor === null ? '' : `floor for skating at ${contactFloor.toFixed(2)} m`,
  };
  const text = assumed.flatMap((each) => texts[each] || []).join(', ');
  return text && `~ ${text}`;
}

const TEXT_TABLE: TableFormat<MeasuredClip> = {
  head: [[...COLUMNS.map(({ heading }) => heading), 'Frames', 'File'].join('  ')],
  lines({ file, item, itemName, frameCount, measures }) {
    const cells = COLUMNS.map(({ name, heading, factor, decimals }) => {
      const value = measures[name];
      const mark = assumptionsOf(measures, name).length > 0 ? '~' : '';
      return (value === null ? '-' : mark + (value * factor).toFixed(decimals)).padStart(heading.length);
    });
    const title = itemName === null ? file : `${file}, item ${item}: ${itemName}`;
    const remarks = [assumedText(measures), reasonsText(measures)].filter(Boolean).join('; ');
    const frames = String(frameCount).padStart('Frames'.length);
    return [[...cells, frames, remarks ? `${title} (${remarks})` : title].join('  ')];
  },
  foot: ['', ...DEFINITIONS, '~ rests on what is assumed after the name'],
};

export function measureTable({ json, csv }: { json?: boolean; csv?: boolean }): TableFormat<MeasuredClip> {
  return json ? jsonTable(measureRecord) : csv ? CSV_TABLE : TEXT_TABLE;
}
