import * as vscode from 'vscode';
import type { C3dEdit } from '../../../core/formats/c3d/edits/c3dEdit';
import { listSubjectDetails } from '../../../core/formats/c3d/edits/subjectDetails';
import type { TrialEvent } from '../../../core/model/markerTrial';
import { type Choice, pick } from '../../dialogs';
import { plainLabel } from '../../language/plainLabel';
import { askFrames, askName, choicesOf, type Question } from './inputs';

type EventKind = Pick<TrialEvent, 'label' | 'context'>;

const GAIT_EVENTS: readonly EventKind[] = ['Left', 'Right'].flatMap((context) =>
  ['Foot Strike', 'Foot Off'].map((label) => ({ context, label })),
);

export async function askCrop(question: Question): Promise<C3dEdit | undefined> {
  const frames = await askFrames(question, vscode.l10n.t('The frames to keep'));
  return frames && { kind: 'crop', frames };
}

async function askEventKind(title: string, events: readonly TrialEvent[]): Promise<EventKind | undefined> {
  const known = new Map<string, Choice<EventKind>>();
  for (const { label, context } of GAIT_EVENTS.concat(events)) {
    const name = `${context} ${label}`.trim();
    if (name) known.set(name, { label: plainLabel(name), value: { label, context } });
  }
  const kind = await pick<EventKind | 'other'>(title, vscode.l10n.t('The event'), [
    ...known.values(),
    { label: vscode.l10n.t('Other…'), value: 'other' },
  ]);
  if (kind !== 'other') return kind;
  const label = await askName(title, vscode.l10n.t("The event's label."));
  if (label === undefined) return undefined;
  const contexts = ['General', 'Left', 'Right'].map((value) => ({ label: value, value }));
  const context = await pick(title, vscode.l10n.t('Its context'), contexts);
  return context === undefined ? undefined : { label, context };
}

export async function askEvent({ trial, focus, title: action }: Question): Promise<C3dEdit | undefined> {
  const frameNumber = trial.firstFrame + focus.frameIndex;
  const title = vscode.l10n.t('{0} at Frame {1}', action, frameNumber);
  const kind = await askEventKind(title, trial.events);
  if (!kind) return undefined;
  const subjects = trial.subjects.map(({ name }) => ({ name, description: '' }));
  const index =
    subjects.length > 1 ? await pick(title, vscode.l10n.t('Whose event it is'), choicesOf(subjects)) : 0;
  if (index === undefined) return undefined;
  const time = (frameNumber - 1) / trial.frameRate.value;
  return { kind: 'addEvents', events: [{ ...kind, time, subject: subjects.at(index)?.name }] };
}

/** A list, as it scrolls and can be searched; a dialog would run off the screen. */
export async function askRemoval(question: Question): Promise<C3dEdit | undefined> {
  const details = listSubjectDetails(question);
  // The edit still clears padding, and its notes say what stays.
  if (details.length === 0) return { kind: 'removeSubjectDetails' };
  const remove = {
    label:
      details.length === 1
        ? vscode.l10n.t('$(trash) Remove this detail')
        : vscode.l10n.t('$(trash) Remove these {0} details', details.length),
    detail: vscode.l10n.t('Saving keeps the original, with its details, until you discard it.'),
    alwaysShow: true,
  };
  const list = vscode.window.createQuickPick();
  list.title = question.title;
  list.placeholder = vscode.l10n.t(
    'These will go. Marker and channel names, the samples and the file name stay.',
  );
  list.matchOnDescription = true;
  list.ignoreFocusOut = true;
  list.items = [
    remove,
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...details.map(({ key, value }) => ({ label: plainLabel(key), description: plainLabel(value) })),
  ];
  const agreed = await new Promise<boolean>((resolve) => {
    list.onDidAccept(() => list.selectedItems[0] === remove && resolve(true));
    list.onDidHide(() => resolve(false));
    list.show();
  });
  list.dispose();
  return agreed ? { kind: 'removeSubjectDetails' } : undefined;
}
