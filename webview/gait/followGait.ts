import { t } from '@vscode/l10n';
import type { WireClip } from '../../src/protocol';
import { itemCountOf } from '../figure/clipFacts';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { GAIT_TAB } from './gaitState';

const FAILED = {
  chosen: [],
  reason: t`Finding the gait failed. The "Mocap" output channel has the details.`,
};

/** A still pose has no gait, nor has a trial of analog channels alone. */
export function mayHaveGait(clip: WireClip | undefined): clip is WireClip {
  return clip !== undefined && clip.frameCount > 1 && clip.placement.noFigure === undefined;
}

/** Whether frame and item indices of the one mean something in the other. */
function isAlike(a: WireClip | undefined, b: WireClip): boolean {
  return a?.source === b.source && a.frameCount === b.frameCount && itemCountOf(a) === itemCountOf(b);
}

/** Keeps `state.gait` current while anything shows it, and asks the host nothing otherwise. */
export function followGait({ store, answers }: Viewer): void {
  let asked: { readonly clip: WireClip; readonly subject?: string } | undefined;
  store.watch(['source'], () => store.set({ gaitSubject: undefined }));
  store.watch(['figures', 'message', 'bottomTab', 'keepGait', 'gaitSubject'], () => {
    const { bottomTab, keepGait, gaitSubject: subject } = store.state;
    const clip = mainClip(store.state);
    if (!mayHaveGait(clip) || !(keepGait || bottomTab === GAIT_TAB)) {
      asked = undefined;
      return store.set({ gait: undefined });
    }
    if (asked?.clip === clip && asked.subject === subject) return;
    if (!isAlike(asked?.clip, clip)) store.set({ gait: undefined });
    const question = (asked = { clip, subject });
    void answers.ask('gait', { subject }).then((answer) => {
      if (asked !== question) return;
      store.set({ gait: { revision: clip.revision, answer: answer ?? FAILED } });
    });
  });
}
