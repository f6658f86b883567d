import { t } from '@vscode/l10n';
import type { C3dEdit } from '../../src/core/formats/c3d/edits/c3dEdit';
import type { Feature } from '../feature';
import { promptForEdit } from '../state/hostRequests';
import { mainClip } from '../state/viewerState';
import { hasFrames, hasMotion, type FromState, type ViewerCommand } from '../viewerCommand';

const isC3d: FromState<boolean> = (state) => mainClip(state)?.format === 'c3d';

const hasPoints =
  (least: number): FromState<boolean> =>
  (state) => {
    const figure = mainClip(state)?.figure;
    return figure?.kind === 'markers' && figure.points.length >= least;
  };

function prompted(
  kind: C3dEdit['kind'],
  label: string,
  key: string,
  ...needs: FromState<boolean>[]
): ViewerCommand {
  return {
    id: `edit.${kind}`,
    label,
    key,
    place: 'edit',
    offered: isC3d,
    enabled: (state) => isC3d(state) && needs.every((holds) => holds(state)),
    run(viewer) {
      viewer.store.set({ playing: false });
      promptForEdit(viewer, kind);
    },
  };
}

export const EDITS: Feature = {
  commands: [
    prompted('renamePoint', t`Rename marker…`, 'F2', hasPoints(1)),
    prompted('swapPoints', t`Swap markers…`, 'X', hasPoints(2), hasFrames),
    prompted('deletePoints', t`Delete markers…`, 'Delete', hasPoints(1)),
    prompted('addEvents', t`Add event…`, 'M', hasFrames),
    prompted('crop', t`Crop…`, 'Shift+C', hasMotion),
    prompted('fillGaps', t`Fill gaps…`, 'Shift+G', hasPoints(1), hasMotion),
    prompted('filter', t`Filter (Butterworth)…`, 'Shift+B', hasMotion),
    prompted('removeSubjectDetails', t`Remove subject details…`, 'Shift+X'),
  ],
};
