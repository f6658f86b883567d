// The Edit menu: a C3D's own edits, and every operation that applies to the clip. The host asks for the rest.
import { t } from '@vscode/l10n';
import type { C3dEdit } from '../../../src/core/formats/c3d/edits/c3dEdit';
import { hasSkeleton, isEditable } from '../../figure/clipFacts';
import { hasFrames, hasMotion, type MenuGroup, type ViewerCommand } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { promptForEdit, runOperation } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { OPERATIONS } from './operations';

const isC3dEditor = (): boolean => isEditable(mainClip());
/** A viewer with a lock is the preview of a text. */
const isTextClip = (): boolean => hasMotion() && state.locked !== undefined;

const hasPoints = (least: number) => (): boolean => {
  const figure = mainClip()?.figure;
  return figure?.kind === 'markers' && figure.points.length >= least;
};

function ownEdit(
  place: MenuGroup,
  kind: C3dEdit['kind'],
  label: string,
  key: string,
  ...needs: (() => boolean)[]
): ViewerCommand {
  return {
    id: `edit.${kind}`,
    label,
    key,
    place,
    offered: isC3dEditor,
    enabled: () => isC3dEditor() && needs.every((holds) => holds()),
    run() {
      state.set({ playing: false });
      promptForEdit(kind);
    },
  };
}

type OperationId = (typeof OPERATIONS)[number]['id'];

/** The operations that are not listed go under Transform. */
const GROUPS: readonly (readonly [MenuGroup, readonly OperationId[]])[] = [
  ['edit.trial', ['emg', 'jointAngles']],
  ['edit.cleanUp', ['removeSpikes', 'blendRange', 'fillGaps', 'filter', 'lockFeet', 'unwrap']],
  ['edit.time', ['crop', 'resample', 'setRate', 'loop']],
  ['edit.skeleton', ['deleteJoint', 'dropPositions', 'zeroRoot', 'rotationOrder']],
];

const KEYS: Partial<Record<string, string>> = { crop: 'Shift+C', fillGaps: 'Shift+G', filter: 'Shift+B' };

function isOfKind(kind: 'skeleton' | 'markers'): boolean {
  return kind === 'skeleton' ? hasSkeleton(mainClip()) : mainClip()?.figure.kind === kind;
}

/** Whether the clip holds what the operation works on. The Command Palette offers it anyway, and says what is lacking. */
function hasInputOf(id: OperationId, group: MenuGroup): boolean {
  const figure = mainClip()?.figure;
  if (figure?.kind !== 'markers') return true;
  if (id === 'emg') return figure.counts.channels > 0;
  if (id === 'jointAngles' && figure.hasKnownBones) return false;
  return id === 'filter' || group === 'edit.time' || figure.points.length + figure.counts.segments > 0;
}

/** Commands have their titles in title case, and the viewer's menus do not. An acronym stays. */
const inSentenceCase = (title: string): string =>
  title.replace(/ [A-Z](?=[a-z])/g, (initial) => initial.toLowerCase());

function operation({ id, label, accepts }: (typeof OPERATIONS)[number]): ViewerCommand {
  const place = GROUPS.find(([, ids]) => ids.includes(id))?.[0] ?? 'edit.transform';
  const enabled = (): boolean => hasFrames() && accepts.some(isOfKind);
  return {
    id: `edit.${id}`,
    label: inSentenceCase(label),
    key: KEYS[id],
    place,
    offered: () => enabled() && hasInputOf(id, place),
    enabled,
    run() {
      state.set({ playing: false });
      runOperation(id);
    },
  };
}

export const EDITS: Feature = {
  commands: [
    ownEdit('edit.markers', 'renamePoint', t`Rename marker…`, 'F2', hasPoints(1)),
    ownEdit('edit.markers', 'swapPoints', t`Swap markers…`, 'X', hasPoints(2), hasFrames),
    ownEdit('edit.markers', 'deletePoints', t`Delete markers…`, 'Delete', hasPoints(1)),
    ownEdit('edit.trial', 'addEvents', t`Add event…`, 'M', hasFrames),
    ownEdit('edit.trial', 'removeSubjectDetails', t`Remove subject details…`, 'Shift+X'),
    // It comes first, so that the key crops a text to its marked range without a question.
    {
      id: 'cropText',
      label: t`Crop to the range`,
      key: KEYS.crop,
      place: 'edit.time',
      enabled: () => isTextClip() && state.range !== undefined,
      run: () => runOperation('crop', { frames: state.range }),
    },
    ...OPERATIONS.map(operation),
  ],
};
