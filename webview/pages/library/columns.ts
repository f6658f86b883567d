import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { MEASURE_NAMES, type MeasureName } from '../../../src/core/analysis/measures/definitions';
import type { ClipRow } from '../../../src/core/audit/clipRow';
import type { SkeletonGroup } from '../../../src/core/audit/summarizeAudit';
import { counted } from '../../../src/core/formats/text/phrases';
import { toDigits } from '../../../src/core/model/arithmetic';
import type { Fact } from '../../../src/core/model/clipBase';
import { withSource } from '../../../src/core/model/wording';
import { formatRate } from '../../figure/clipFacts';
import { icon } from '../../ui/controls';
import { assumedValue, assumptionsText, MEASURE_TEXT, measureValue } from '../../ui/measureText';

export interface Column {
  readonly id: string;
  readonly label: string;
  /** The heading's tooltip. */
  readonly definition?: string;
  readonly isNumber?: boolean;
  /** It counts faults, so the first sort puts the largest at the top. */
  readonly isWorstFirst?: boolean;
  /** A row without a value comes last in either direction. */
  readonly sortValue: (row: ClipRow, group?: SkeletonGroup) => string | number | undefined;
  readonly cell: (row: ClipRow, group?: SkeletonGroup) => TemplateResult | string | undefined;
}

const wholeNumbers = new Intl.NumberFormat('en');
export const formatCount = (count: number): string => wholeNumbers.format(count);

/** `4.2 s` below a minute, then `1:05`. */
function formatDuration(seconds: number): string {
  if (seconds < 59.95) return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

function standing(text: string, fact: Fact<unknown>, title = withSource(text, fact)): TemplateResult {
  return fact.source === 'assumed'
    ? assumedValue(text, title)
    : html`<span class=${fact.source} title=${title}>${text}</span>`;
}

function problemCount(severity: 'error' | 'warning', count: number): TemplateResult | typeof nothing {
  if (count === 0) return nothing;
  const label = counted(count, severity);
  return html`<span class="tally ${severity}" role="img" aria-label=${label} title=${label}
    >${icon(severity)}${count}</span
  >`;
}

/** The outputs of one run differ at the ends of their names, so a long name is cut in its middle. */
const NAME_PARTS = /^(.{8,})(.{12})$/su;

function nameCell({ path, clip }: ClipRow): TemplateResult {
  const cut = path.lastIndexOf('/');
  const name = path.slice(cut + 1);
  const [, start = name, end] = NAME_PARTS.exec(name) ?? [];
  const item = clip?.item && t`item ${clip.item.index} (${clip.item.count} in all)`;
  const place = [item, path.slice(0, Math.max(0, cut))].filter(Boolean).join(' · ');
  return html`<span class="file" title=${path} aria-label=${name}
      ><span class="cut">${start}</span>${end}</span
    >${place ? html`<span class="place cut">${place}</span>` : nothing}`;
}

function describeGroup({ name, kind, fileCount }: SkeletonGroup): string {
  const files = counted(fileCount, 'file');
  return kind === 'skeleton'
    ? t`Group ${name}: ${files} with these joints`
    : t`Group ${name}: ${files} with these markers`;
}

const moving = ({ clip }: ClipRow): ClipRow['clip'] => (clip?.frameCount ? clip : undefined);

function measureColumn(name: MeasureName): Column {
  const { label, definition } = MEASURE_TEXT[name];
  return {
    id: name,
    label,
    definition,
    isNumber: true,
    isWorstFirst: true,
    sortValue: ({ clip }) => clip?.motion?.[name] ?? undefined,
    cell: (row) => {
      const motion = moving(row)?.motion;
      return motion && measureValue(motion, name);
    },
  };
}

/** What matters most comes first, since a narrow table scrolls sideways. The pose strip follows the name. */
export const COLUMNS: readonly Column[] = [
  { id: 'name', label: t`Name`, sortValue: ({ path }) => path, cell: nameCell },
  {
    id: 'problems',
    label: t`Problems`,
    isWorstFirst: true,
    // One error outweighs any number of warnings.
    sortValue: ({ errorCount, warningCount }) => errorCount + warningCount / (warningCount + 1),
    cell: (row) => html`${problemCount('error', row.errorCount)}${problemCount('warning', row.warningCount)}`,
  },
  {
    id: 'duration',
    label: t`Duration`,
    isNumber: true,
    sortValue: (row) => moving(row)?.durationSeconds,
    cell: (row) => {
      const clip = moving(row);
      if (!clip) return undefined;
      const rate = withSource(`${formatRate(clip.frameRate.value)} fps`, clip.frameRate);
      return standing(formatDuration(clip.durationSeconds), clip.frameRate, t`At ${rate}`);
    },
  },
  {
    id: 'rate',
    label: t`Rate`,
    isNumber: true,
    sortValue: (row) => moving(row)?.frameRate.value,
    cell: (row) => {
      const rate = moving(row)?.frameRate;
      return rate && standing(`${toDigits(rate.value, 4)} fps`, rate);
    },
  },
  {
    id: 'frames',
    label: t`Frames`,
    isNumber: true,
    sortValue: ({ clip }) => clip?.frameCount,
    cell: ({ clip }) => clip && formatCount(clip.frameCount),
  },
  {
    id: 'joints',
    label: t`Joints`,
    isNumber: true,
    sortValue: ({ clip }) => clip?.jointCount,
    cell: ({ clip }) =>
      clip &&
      html`<span title=${counted(clip.jointCount, clip.kind === 'skeleton' ? 'joint' : 'marker')}
        >${formatCount(clip.jointCount)}</span
      >`,
  },
  {
    id: 'height',
    label: t`Height`,
    definition: t`The figure's usual extent, which is less than its height if it stoops or sits`,
    isNumber: true,
    sortValue: ({ clip }) => (clip?.height && clip.unit ? clip.height * clip.unit.value.metres : undefined),
    cell: ({ clip }) => {
      if (!clip?.height || !clip.unit) return undefined;
      const { height, unit } = clip;
      const title = t`${(height * unit.value.metres).toFixed(2)} m, with the unit ${withSource(unit.value.name, unit)}`;
      const text = `${height >= 100 ? Math.round(height) : height.toPrecision(3)} ${unit.value.name.replace(/ units$/, '')}`;
      return clip.motion?.assumed.includes('body')
        ? assumedValue(text, assumptionsText(['body']))
        : standing(text, unit, title);
    },
  },
  ...MEASURE_NAMES.map(measureColumn),
  {
    id: 'group',
    label: t`Skeleton`,
    // Z comes before AA.
    sortValue: (_, group) => group && `${group.name.length} ${group.name}`,
    cell: (_, group) =>
      group && html`<span class="group-name" title=${describeGroup(group)}>${group.name}</span>`,
  },
  {
    id: 'format',
    label: t`Format`,
    sortValue: ({ format }) => format,
    cell: ({ format }) => format.toUpperCase(),
  },
];
