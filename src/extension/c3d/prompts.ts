// The questions of the edits that are C3D's own. Each rejects with `CancellationError` if the user backs out.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { C3dEdit, EditSource } from '../../core/formats/c3d/edits/c3dEdit';
import { listSubjectDetails } from '../../core/formats/c3d/edits/subjectDetails';
import type { FrameSpan } from '../../core/model/frames';
import type { MarkerTrial } from '../../core/model/markerTrial';
import type { TrialEvent } from '../../core/model/clipBase';
import { type Choice, frameRangeText } from '../../core/operations/prompts';
import type { ViewerFocus } from '../../protocol';
import { plainLabel } from '../dialogs';
import { questionsUnder } from '../operations/prompts';

interface Asking extends EditSource {
  readonly focus: ViewerFocus;
  readonly title: string;
}

/** A choice for each point or subject; its value is the index. */
function choicesOf(items: readonly { name: string; description?: string }[]): Choice<number>[] {
  return items.map(({ name, description }, value) => ({
    label: name || t`Unnamed ${value + 1}`,
    description,
    value,
  }));
}

/** Frame numbers as the timeline shows them. Nothing, unless they are in order and within the trial. */
export function parseFrames({ firstFrame, frameCount }: MarkerTrial, text: string): FrameSpan | undefined {
  const match = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(text.trim());
  if (!match) return undefined;
  const start = Number(match[1]) - firstFrame;
  const end = Number(match[2] ?? match[1]) - firstFrame + 1;
  return start >= 0 && start < end && end <= frameCount ? { start, end } : undefined;
}

async function askRename({ trial: { points }, focus, title }: Asking): Promise<C3dEdit> {
  const { pick, input } = questionsUnder(title);
  const point = focus.selection.at(-1) ?? (await pick(t`The marker to rename`, choicesOf(points)));
  const isFree = (name: string): boolean =>
    name === points[point].name || !points.some((it) => it.name === name);
  const name = await input(t`The new name.`, points[point].name, {
    expected: t`a name that no other point has`,
    parse: (text) => [text.trim()].find((typed) => typed !== '' && isFree(typed)),
  });
  return { kind: 'renamePoint', point, name };
}

async function askSwap({ trial, focus, title }: Asking): Promise<C3dEdit> {
  const { points, frameCount } = trial;
  const { pick } = questionsUnder(title);
  const choices = choicesOf(points);
  const selection = focus.selection.slice(-2);
  const first = selection.at(0) ?? (await pick(t`The first marker`, choices));
  const others = choices.filter(({ value }) => value !== first && points[value].kind === points[first].kind);
  const second = selection.at(1) ?? (await pick(t`Swap ${points[first].name} with`, others));
  const all = frameRangeText(trial);
  const what = t`The frames to swap in`;
  const frames = await questionsUnder(t`Swap ${points[first].name} and ${points[second].name}`).input(
    t`${what}, first and last included. The trial has frames ${all}.`,
    frameRangeText(trial, focus.range ?? { start: focus.frameIndex, end: frameCount }),
    { expected: t`first-last, within ${all}`, parse: (text) => parseFrames(trial, text) },
  );
  return { kind: 'swapPoints', points: [first, second], frames };
}

async function askDeletion({ trial, focus, title }: Asking): Promise<C3dEdit> {
  const { pickMany } = questionsUnder(title);
  const points = await pickMany(t`The markers to delete`, choicesOf(trial.points), focus.selection);
  return { kind: 'deletePoints', points };
}

type EventKind = Pick<TrialEvent, 'label' | 'context'>;

const GAIT_EVENTS: readonly EventKind[] = ['Left', 'Right'].flatMap((context) =>
  ['Foot Strike', 'Foot Off'].map((label) => ({ context, label })),
);

async function askEvent({ trial, focus, title }: Asking): Promise<C3dEdit> {
  const frameNumber = trial.firstFrame + focus.frameIndex;
  const { pick, input } = questionsUnder(t`${title} at Frame ${frameNumber}`);
  const known = new Map<string, Choice<EventKind>>();
  for (const { label, context } of GAIT_EVENTS.concat(trial.events)) {
    const name = `${context} ${label}`.trim();
    if (name) known.set(name, { label: name, value: { label, context } });
  }
  const other = { label: t`Other…`, value: undefined };
  const kind = (await pick<EventKind | undefined>(t`The event`, [...known.values(), other])) ?? {
    label: await input(t`The event's label.`, '', {
      expected: t`a name`,
      parse: (text) => text.trim() || undefined,
    }),
    context: await pick(
      t`Its context`,
      ['General', 'Left', 'Right'].map((value) => ({ label: value, value })),
    ),
  };
  const subjects = trial.subjects.map(({ name }) => ({ name }));
  const index = subjects.length > 1 ? await pick(t`Whose event it is`, choicesOf(subjects)) : 0;
  const time = (frameNumber - 1) / trial.frameRate.value;
  return { kind: 'addEvents', events: [{ ...kind, time, subject: subjects.at(index)?.name }] };
}

/** A list, as it scrolls and can be searched; a dialog would run off the screen. */
async function askRemoval(asking: Asking): Promise<C3dEdit> {
  const details = listSubjectDetails(asking);
  // The edit still clears padding, and its notes say what stays.
  if (details.length === 0) return { kind: 'removeSubjectDetails' };
  const remove = {
    label:
      details.length === 1
        ? t`$(trash) Remove this detail`
        : t`$(trash) Remove these ${details.length} details`,
    detail: t`Saving keeps the original, with its details, until you discard it.`,
    alwaysShow: true,
  };
  const list = vscode.window.createQuickPick();
  list.title = asking.title;
  list.placeholder = t`These will go. Marker and channel names, the samples and the file name stay.`;
  list.matchOnDescription = true;
  list.ignoreFocusOut = true;
  list.items = [
    remove,
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...details.map(({ key, value }) => ({ label: plainLabel(key), description: plainLabel(value) })),
  ];
  await new Promise<void>((resolve, reject) => {
    list.onDidAccept(() => list.selectedItems[0] === remove && resolve());
    list.onDidHide(() => reject(new vscode.CancellationError()));
    list.show();
  }).finally(() => list.dispose());
  return { kind: 'removeSubjectDetails' };
}

/** The viewer runs the one for a kind as its command `edit.KIND`. */
export const PROMPTS: Partial<Record<C3dEdit['kind'], (asking: Asking) => Promise<C3dEdit>>> = {
  renamePoint: askRename,
  swapPoints: askSwap,
  deletePoints: askDeletion,
  addEvents: askEvent,
  removeSubjectDetails: askRemoval,
};
