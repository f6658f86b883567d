import { t } from '@vscode/l10n';
import type { FootSide } from '../../src/core/analysis/gait/gait';
import { isC3d } from '../figure/clipFacts';
import { mainClip } from '../state/viewerState';
import { toggles, type ViewerCommand } from '../viewerCommand';
import { selectedFoot, setFeet, setFootFromSelection } from './chooseFeet';
import { mayHaveGait } from './followGait';
import { addFoundEvents } from './foundEvents';

function setFoot(id: string, side: FootSide, key: string): ViewerCommand {
  return {
    id,
    label:
      side === 'left'
        ? t`Use the selected heel and toe as the left foot`
        : t`Use the selected heel and toe as the right foot`,
    key,
    enabled: (state) => state.gait !== undefined && selectedFoot(state) !== undefined,
    run: (viewer) => setFootFromSelection(viewer, side),
  };
}

export const SET_FOOT = {
  left: setFoot('setLeftFoot', 'left', '('),
  right: setFoot('setRightFoot', 'right', ')'),
};

export const RESET_FEET: ViewerCommand = {
  id: 'resetFeet',
  label: t`Find the feet automatically`,
  key: '!',
  enabled: ({ gait }) => (gait?.answer.chosen.length ?? 0) > 0,
  run: (viewer) => setFeet(viewer, []),
};

export const ADD_EVENTS: ViewerCommand = {
  id: 'addGaitEvents',
  label: t`Add the gait events found`,
  key: '*',
  place: 'edit',
  offered: (state) => isC3d(mainClip(state)),
  enabled: (state) => isC3d(mainClip(state)) && mayHaveGait(mainClip(state)),
  run: addFoundEvents,
};

export const KEEP_GAIT: ViewerCommand = {
  id: 'keepGait',
  label: t`Keep footprints and contacts`,
  key: ';',
  place: 'show',
  enabled: (state) => mayHaveGait(mainClip(state)),
  ...toggles('keepGait'),
};
