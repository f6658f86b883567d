import * as vscode from 'vscode';
import { type C3dEdit, type EditOf } from '../../../core/formats/c3d/edits/c3dEdit';
import { defaultLongestGapFrames } from '../../../core/formats/c3d/edits/fillGaps';
import { POSITIVE_NUMBER } from '../../../core/language/repairTerms';
import type { FrameSpan } from '../../../core/model/frames';
import { Refusal } from '../../../core/model/refusal';
import { type Choice, pick } from '../../dialogs';
import { plainLabel } from '../../language/plainLabel';
import { askParsed, choicesOf, pickSeveral, type Question } from './inputs';
import { formatFrames } from './typedFrames';

/** Usual for walking. */
const MARKER_CUTOFF_HZ = 6;
const ANALOG_CUTOFF_HZ = 50;

/** The selected markers, if any, and all of them. */
function markerScopes({ trial, focus }: Question): Choice<{ points?: readonly number[] }>[] {
  if (!trial.points.some(({ kind }) => kind === 'marker')) return [];
  const points = focus.selection.filter((index) => trial.points[index].kind === 'marker');
  const description = plainLabel(points.map((index) => trial.points[index].name).join(', '));
  const all = { label: vscode.l10n.t('All markers'), value: {} };
  return points.length > 0
    ? [{ label: vscode.l10n.t('Selected markers'), description, value: { points } }, all]
    : [all];
}

async function pickIfSeveral<T>(
  title: string,
  placeHolder: string,
  choices: Choice<T>[],
): Promise<T | undefined> {
  if (choices.length === 0) throw new Refusal('edit', vscode.l10n.t('The trial has no markers.'));
  return choices.length === 1 ? choices[0].value : pick(title, placeHolder, choices);
}

/** The marked frames, if there are any and the user takes them. */
function askSpan({ trial, focus: { range }, title }: Question): Promise<{ frames?: FrameSpan } | undefined> {
  const all = { start: 0, end: trial.frameCount };
  const marked = range && {
    label: vscode.l10n.t('Marked frames'),
    description: formatFrames(trial, range),
    value: { frames: range },
  };
  return pickIfSeveral<{ frames?: FrameSpan }>(title, vscode.l10n.t('In which frames'), [
    ...(marked ? [marked] : []),
    { label: vscode.l10n.t('Whole trial'), description: formatFrames(trial, all), value: {} },
  ]);
}

export async function askFill(question: Question): Promise<C3dEdit | undefined> {
  const { trial, title } = question;
  const scope = await pickIfSeveral(title, vscode.l10n.t('Whose gaps to fill'), markerScopes(question));
  const span = scope && (await askSpan(question));
  if (!span) return undefined;
  const method = await pick<EditOf<'fillGaps'>['method']>(title, vscode.l10n.t('How to fill them'), [
    {
      label: vscode.l10n.t('Spline'),
      description: vscode.l10n.t("from the marker's own path; for short gaps"),
      value: 'spline',
    },
    {
      label: vscode.l10n.t('Neighbours'),
      description: vscode.l10n.t('from markers on the same segment; for long gaps too'),
      value: 'neighbours',
    },
  ]);
  if (!method) return undefined;
  const safeFrames = defaultLongestGapFrames(method, trial.frameRate.value);
  const longestGapFrames = await askParsed(
    {
      title,
      prompt: vscode.l10n.t(
        'The longest gap to fill, in frames. Beyond {0}, a fill can be centimetres off.',
        safeFrames,
      ),
      value: String(safeFrames),
      expected: vscode.l10n.t('a whole number above 0'),
    },
    (text) => (/^\s*0*[1-9]\d{0,8}\s*$/.test(text) ? Number(text) : undefined),
  );
  if (longestGapFrames === undefined) return undefined;
  return { kind: 'fillGaps', method, ...scope, ...span, longestGapFrames };
}

export async function askFilter(question: Question): Promise<C3dEdit | undefined> {
  const { trial, title } = question;
  const { channels: offered, rate: analogRate } = trial.analog;
  const scope = await pickIfSeveral<{ points?: readonly number[] } | 'analog'>(
    title,
    vscode.l10n.t('What to filter'),
    [
      ...markerScopes(question),
      ...(offered.length > 0 ? [{ label: vscode.l10n.t('Analog channels…'), value: 'analog' as const }] : []),
    ],
  );
  if (!scope) return undefined;
  const isAnalog = scope === 'analog';
  const channels = isAnalog
    ? await pickSeveral(title, vscode.l10n.t('The channels to filter'), choicesOf(offered))
    : [];
  const span = channels && (await askSpan(question));
  if (!span) return undefined;
  const nyquistHz = (isAnalog ? analogRate : trial.frameRate.value) / 2;
  const limit = vscode.l10n.t('below {0}, half the sampling rate', Number(nyquistHz.toPrecision(6)));
  const cutoffHz = await askParsed(
    {
      title,
      prompt: vscode.l10n.t(
        'The cutoff in Hz, {0}. The low-pass filter is of order 2, run forwards and backwards.',
        limit,
      ),
      value: String(
        Math.min(isAnalog ? ANALOG_CUTOFF_HZ : MARKER_CUTOFF_HZ, Number((nyquistHz / 2).toPrecision(2))),
      ),
      expected: vscode.l10n.t('a number above 0 and {0}', limit),
    },
    (text) => {
      const hertz = POSITIVE_NUMBER.parse(text);
      return hertz !== undefined && hertz < nyquistHz ? hertz : undefined;
    },
  );
  if (cutoffHz === undefined) return undefined;
  return { kind: 'filter', cutoffHz, ...span, ...(isAnalog ? { points: [], channels } : scope) };
}
