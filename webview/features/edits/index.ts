import { t } from '@vscode/l10n';
import type { C3dEdit } from '../../../src/core/formats/c3d/edits/c3dEdit';
import { hasFrames, hasMotion, type ViewerCommand } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { promptForEdit } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';

const isC3d = (): boolean => mainClip()?.format === 'c3d';

const hasPoints = (least: number) => (): boolean => {
  const figure = mainClip()?.figure;
  return figure?.kind === 'markers' && figure.points.length >= least;
};

function prompted(
  kind: C3dEdit['kind'],
  label: string,
  key: string,
  ...needs: (() => boolean)[]
): ViewerCommand {
  return {
    id: `edit.${kind}`,
    label,
    key,
    place: 'edit',
    offered: isC3d,
    enabled: () => isC3d() && needs.every((holds) => holds()),
    run() {
      state.set({ playing: false });
      promptForEdit(kind);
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
