import { signal } from '@preact/signals-core';
import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import type { GaitAnswer } from '../../../src/core/queries/gaitQueries';
import type { WireClip } from '../../../src/protocol';
import { itemCountOf } from '../../figure/clipFacts';
import { defineState, setting } from '../../state/defineState';
import { answers } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { follow, onChange } from '../../ui/signals';

export const GAIT_TAB = 'gait';

export const gaitState = defineState({
  /** Whether footprints and contacts stay while the Gait tab is closed. */
  keepGait: setting(false, z.boolean()),
  /** Absent until the user chooses among several. */
  gaitSubject: signal<string>(),
  /** Absent while nothing shows it. After an edit, the last one stands until the next arrives. */
  gait: signal<{ readonly revision: number; readonly answer: GaitAnswer }>(),
});

export const GAIT_FAILED = t`Finding the gait failed. The "Mocap" output channel has the details.`;

/** A still pose has no gait, nor has a trial of analog channels alone. */
export function mayHaveGait(clip: WireClip | undefined): clip is WireClip {
  return clip !== undefined && clip.frameCount > 1 && clip.placement.noFigure === undefined;
}

/** Whether the host finds a pair of feet in the main clip, or the Gait tab shows the user's own. */
export function hasFeet(): boolean {
  return mainClip()?.hasFeet === true || gaitState.gait?.answer.found !== undefined;
}

/** Whether frame and item indices of the one mean something in the other. */
function isAlike(a: WireClip | undefined, b: WireClip): boolean {
  return a?.source === b.source && a.frameCount === b.frameCount && itemCountOf(a) === itemCountOf(b);
}

/** Keeps `gait` current while anything shows it, and asks the host nothing otherwise. */
export function followGait(): void {
  let asked: { readonly clip: WireClip; readonly subject?: string } | undefined;
  onChange(
    () => [state.source],
    () => gaitState.set({ gaitSubject: undefined }),
  );
  follow(() => {
    const { bottomTab } = state;
    const { keepGait, gaitSubject: subject } = gaitState;
    const clip = mainClip();
    if (!mayHaveGait(clip) || !(keepGait || bottomTab === GAIT_TAB)) {
      asked = undefined;
      return gaitState.set({ gait: undefined });
    }
    if (asked?.clip === clip && asked.subject === subject) return;
    if (!isAlike(asked?.clip, clip)) gaitState.set({ gait: undefined });
    const question = (asked = { clip, subject });
    void answers.ask('gait', { subject }).then((answer) => {
      if (asked !== question) return;
      gaitState.set({
        gait: { revision: clip.revision, answer: answer ?? { chosen: [], reason: GAIT_FAILED } },
      });
    });
  });
}
