// The gait report: one HTML page that needs no other file, runs no script, and names nobody unless asked to.
import { t } from '@vscode/l10n';
import { eventSourceText, type Section, sectionName, SECTIONS } from '../analysis/cycles/cycles';
import type { CyclePanel } from '../analysis/cycles/meanCycles';
import {
  fixed,
  parameterCells,
  PARAMETERS,
  spreadText,
  withSymmetry,
} from '../analysis/cycles/strideParameters';
import { counted, listed, listedInFull } from '../formats/text/phrases';
import { sum } from '../model/arithmetic';
import { LIMB_SIDES, type LimbSide } from '../model/humanoid/roles';
import { Refusal } from '../model/refusal';
import { type ChartLine, cycleChart } from './cycleChart';
import { type Markup, markup } from './markup';
import { methodsOf } from './methods';
import { REPORT_STYLE } from './reportStyle';
import type { TrialGroup } from './trialGroup';

export interface ReportGroups {
  readonly main: TrialGroup;
  /** Another session or condition, shown side by side. */
  readonly compared?: TrialGroup;
  /** The lab's reference trials, whose two sides make one grey band. */
  readonly norms?: TrialGroup;
}

export interface ReportOptions {
  readonly title?: string;
  /** Shows the names of files and subjects, body mass, and the files' own labels for EMG channels. */
  readonly subjectDetails?: boolean;
  /** The page's language tag. */
  readonly language?: string;
}

type Role = keyof ReportGroups;

interface Shown {
  readonly role: Role;
  readonly name: string;
  readonly group: TrialGroup;
  readonly panels: ReadonlyMap<string, CyclePanel>;
}

const MAX_LISTED_TRIALS = 40;
/** A section with no more charts than this fits a page. */
const MAX_TOGETHER = 12;

const sideName = (side: LimbSide): string => (side === 'left' ? t`Left` : t`Right`);
const strideCount = ({ trials }: TrialGroup, side: LimbSide): number =>
  sum(trials.map((trial) => trial[side]));

function parameterTable(shown: readonly Shown[]): Markup {
  const columns = shown.map(({ role, group }) => {
    const { left, right, both } = group.parameters;
    const counts = LIMB_SIDES.map((side) => strideCount(group, side));
    if (role === 'norms')
      return {
        heads: [markup`<th scope="col">${t`Both`}</th>`],
        rows: [[sum(counts)], ...PARAMETERS.map((each) => [spreadText(both.summary[each.name], each)])],
      };
    const summary = withSymmetry(left.summary, right.summary);
    const rows = PARAMETERS.map((each) => parameterCells(summary, each));
    const heads = LIMB_SIDES.map((side) => markup`<th scope="col" class="${side}">${sideName(side)}</th>`);
    return {
      heads: [...heads, markup`<th scope="col">${t`Symmetry`}&nbsp;<small>%</small></th>`],
      rows: [[...counts, ''], ...rows],
    };
  });
  const labels = [
    t`Strides`,
    ...PARAMETERS.map(({ label, unit }) => markup`${label()}&nbsp;<small>${unit}</small>`),
  ];
  const names = shown.map(({ name }, at) => markup`<th colspan="${columns[at].heads.length}">${name}</th>`);
  const body = labels.map((label, row) => {
    const cells = columns.map(({ rows }) => rows[row].map((cell) => markup`<td>${cell}</td>`));
    return markup`<tr><th scope="row">${label}</th>${cells}</tr>\n`;
  });
  return markup`<div class="table"><table><thead>${shown.length > 1 && markup`<tr><th></th>${names}</tr>`}
<tr><th class="quiet">${t`Mean ± SD`}</th>${columns.map(({ heads }) => heads)}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function linesOf({ role, panels }: Shown, key: string): ChartLine[] {
  const panel = panels.get(key);
  if (role === 'norms') return panel?.both ? [{ ...panel.both, kind: 'norms', footOff: undefined }] : [];
  return LIMB_SIDES.flatMap((side) => {
    const cycle = panel?.[side];
    if (!cycle) return [];
    return role === 'main'
      ? { ...cycle, kind: side }
      : { ...cycle, sd: undefined, kind: `${side} compared`, hasCircles: true };
  });
}

/** How many strides a chart rests on, and what qualifies them. */
function basisOf({ role, name, panels }: Shown, key: string, isAlone: boolean): Markup | undefined {
  const panel = panels.get(key);
  if (!panel?.both) return undefined;
  const { left, right, both, bases, warnings } = panel;
  const count =
    role === 'norms' ? `n = ${both.count}` : t`n = ${left?.count ?? 0} left, ${right?.count ?? 0} right`;
  const doubts = [...(bases.includes('estimated') ? [t`estimated`] : []), ...warnings];
  return markup`<small>${!isAlone && `${name}: `}${count}${doubts.length > 0 && markup` · <em>${listedInFull(doubts)}</em>`}</small>`;
}

function figureOf(
  { key, variable, bases }: CyclePanel,
  shown: readonly Shown[],
  options: ReportOptions,
): Markup {
  const title = (options.subjectDetails && variable.label) || variable.title;
  const lines = shown.toReversed().flatMap((each) => linesOf(each, key));
  const reason = bases.includes('unreliable')
    ? t`Not drawn: unreliable without the subject's measurements`
    : t`No data`;
  const chart =
    lines.length > 0 ? cycleChart(variable, lines, title) : markup`<div class="absent">${reason}</div>`;
  const counts = shown.map((each) => basisOf(each, key, shown.length === 1));
  return markup`<figure><figcaption>${title} <span>(${variable.unit})</span>${counts}</figcaption>${chart}</figure>\n`;
}

function legendOf(shown: readonly Shown[], panels: readonly CyclePanel[]): Markup {
  const entry = (drawing: Markup, text: string): Markup =>
    markup`<span><svg viewBox="0 0 30 12" aria-hidden="true">${drawing}</svg> ${text}</span>`;
  const line = (kind: string): Markup => markup`<path class="line ${kind}" d="M0 6H30"/>`;
  const band = (kind: string): Markup => markup`<path class="band ${kind}" d="M0 0H30V12H0z"/>`;
  const entries = shown.map((each) => {
    const { role, name } = each;
    const lines = panels.flatMap(({ key }) => linesOf(each, key));
    return [...new Set(lines.map(({ kind }) => kind))].sort().map((kind) => {
      const hasBand = lines.some((other) => other.kind === kind && other.sd);
      const side = LIMB_SIDES.find((one) => kind.startsWith(one));
      const text = listedInFull([...(shown.length > 1 ? [name] : []), ...(side ? [sideName(side)] : [])]);
      const circle = role === 'compared' && markup`<circle class="${kind}" cx="15" cy="6" r="2.2"/>`;
      return entry(
        markup`${hasBand && band(kind)}${line(kind)}${circle}`,
        hasBand ? t`${text}, mean ± SD` : text,
      );
    });
  });
  return markup`<p class="legend">${entries}<span class="quiet">${t`Across: % of the gait cycle. Upright lines: foot off.`}</span></p>`;
}

function sectionOf(section: Section, shown: readonly Shown[], options: ReportOptions): Markup | undefined {
  // Norms add no chart of their own.
  const all = shown.flatMap(({ role, panels }) => (role === 'norms' ? [] : [...panels.values()]));
  const panels = all.filter(
    ({ key, variable }, at) =>
      variable.section === section && all.findIndex((other) => other.key === key) === at,
  );
  if (panels.length === 0) return undefined;
  const planes = section === 'angles' ? [t`Sagittal`, t`Frontal`, t`Transverse`] : [];
  return markup`<section class="${panels.length <= MAX_TOGETHER && 'together'}"><h2>${sectionName(section)}</h2>${legendOf(shown, panels)}
<div class="grid">${planes.map((plane) => markup`<b>${plane}</b>`)}${panels.map((panel) => figureOf(panel, shown, options))}</div></section>\n`;
}

function trialTable({ trials }: TrialGroup, { subjectDetails }: ReportOptions): Markup {
  const hasLeftOut = trials.some(({ leftOut }) => leftOut.length > 0);
  const heads = [
    t`Trial`,
    t`Left strides`,
    t`Right strides`,
    `${t`Speed`} (m/s)`,
    t`Timed by`,
    ...(hasLeftOut ? [t`Left out`] : []),
  ];
  const rows = trials.slice(0, MAX_LISTED_TRIALS).map((trial, index) => {
    const { file, subject, bodyMass, left, right, speed, eventsFrom, leftOut } = trial;
    const details = subjectDetails
      ? [file, subject, bodyMass ? `${fixed(bodyMass, 1)} kg` : ''].filter(Boolean)
      : [];
    const cells = [
      left,
      right,
      fixed(speed, 2),
      eventSourceText(eventsFrom),
      ...(hasLeftOut ? [listed(leftOut, 12)] : []),
    ];
    return markup`<tr><th scope="row">${[index + 1, ...details].join(' · ')}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
  });
  const moreCount = trials.length - rows.length;
  return markup`<div class="table"><table><thead><tr>${heads.map((head) => markup`<th scope="col">${head}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>${moreCount > 0 && markup`<p class="quiet">${t`And ${moreCount} more.`}</p>`}`;
}

/** Another patient's trial in a session's folder changes every mean. Norms are meant to pool people. */
export function poolingWarnings({ main, compared }: ReportGroups): string[] {
  return [main, compared].flatMap((group, at) => {
    const subjectCount = new Set(group?.trials.map(({ subject }) => subject).filter(Boolean)).size;
    if (subjectCount < 2) return [];
    const text = t`These trials name ${subjectCount} different subjects, whose strides are pooled.`;
    return compared ? `${group?.label || [t`Group A`, t`Group B`][at]}: ${text}` : text;
  });
}

/** For the author alone. The report numbers its trials, as a file's name can hold a patient's. */
export function trialKey({ main, compared, norms }: ReportGroups): string[] {
  return [
    ...main.trials.map(({ file }, at) => t`Trial ${at + 1}: ${file}`),
    ...(compared?.trials ?? []).map(({ file }, at) => t`Compared trial ${at + 1}: ${file}`),
    ...(norms?.trials ?? []).map(({ file }, at) => t`Norms trial ${at + 1}: ${file}`),
  ];
}

function notesOf({ group: { trials, notes, passedOverCount } }: Shown): string[] {
  return [
    ...(passedOverCount > 0
      ? [t`Passed over ${counted(passedOverCount, 'file')} with no steady, whole stride.`]
      : []),
    ...[...notes].map(([note, numbers]) =>
      numbers.length === trials.length ? note : t`Trial ${listed(numbers.map(String), 12)}: ${note}`,
    ),
  ];
}

function summaryOf({ name, group }: Shown, isAlone: boolean): string {
  const [left, right] = LIMB_SIDES.map((side) => strideCount(group, side));
  const trials = group.trials.length === 1 ? t`1 trial` : t`${group.trials.length} trials`;
  const text = t`${trials}; strides: ${left} left, ${right} right.`;
  return isAlone && !group.label ? text : `${name}: ${text}`;
}

/** Throws `Refusal` if a group has no strides. */
export function gaitReport(groups: ReportGroups, options: ReportOptions = {}): string {
  const names = { main: groups.compared ? t`Group A` : t`Subject`, compared: t`Group B`, norms: t`Norms` };
  const shown = (['main', 'compared', 'norms'] as const).flatMap((role): Shown[] => {
    const group = groups[role];
    if (!group) return [];
    if (group.trials.length === 0) {
      const reasons = {
        main: t`None of the trials has a steady, whole stride.`,
        compared: t`None of the trials to compare has a steady, whole stride.`,
        norms: t`None of the norms' trials has a steady, whole stride.`,
      };
      throw new Refusal('export', reasons[role]);
    }
    const panels = new Map(group.curves.panels.map((panel) => [panel.key, panel]));
    return [{ role, name: group.label || names[role], group, panels }];
  });
  const isAlone = shown.length === 1;
  const title = options.title || t`Gait report`;
  const trials = shown.map((each) => {
    const notes = notesOf(each).map((note) => markup`<li>${note}</li>`);
    // The norms are other people's trials, and often many.
    const table = each.role !== 'norms' && trialTable(each.group, options);
    const heading = !isAlone && (table || notes.length > 0) && markup`<h3>${each.name}</h3>`;
    return markup`${heading}${table}${notes.length > 0 && markup`<ul>${notes}</ul>`}`;
  });
  // One group's list fits the first page. Several would push the curves a page further.
  const trialSection = markup`<h2>${t`Trials`}</h2>${trials}\n`;
  const methods = methodsOf(shown.map(({ group }) => group)).map(
    ([subject, text]) => markup`<div><dt>${subject}.</dt> <dd>${text}</dd></div>\n`,
  );
  const band = groups.norms
    ? t`The grey band is the mean ± SD of the trials given as norms.`
    : t`No normal range is shown, as none was given.`;
  return markup`<!doctype html>
<html lang="${options.language ?? 'en'}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${REPORT_STYLE}</style></head>
<body><h1>${title}</h1>
<p>${shown.map((each) => summaryOf(each, isAlone)).join(' ')} ${band}</p>
${poolingWarnings(groups).map((warning) => markup`<p><strong>${warning}</strong></p>`)}
<p class="notice">${t`Made with Mocap Workbench, which is not a medical device. This report is not a diagnosis, and a qualified person must check it against the recordings.`}</p>
<h2>${t`Stride parameters`}</h2>${parameterTable(shown)}
${isAlone && trialSection}${SECTIONS.map((section) => sectionOf(section, shown, options))}${!isAlone && trialSection}
<section class="together"><h2>${t`How each was computed`}</h2><dl>${methods}</dl></section>
</body></html>
`.text;
}
