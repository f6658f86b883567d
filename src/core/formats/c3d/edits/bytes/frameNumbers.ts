import { WORD_MAX } from '../../c3dFile';
import { HEADER_OFFSETS } from '../../header';
import type { Draft } from './draft';
import { encodeNumbers } from './storedValue';

function setTrialField(draft: Draft, key: string, frameNumber: number, isNeeded: boolean): void {
  const lowThenHigh = [frameNumber % (WORD_MAX + 1), Math.floor(frameNumber / (WORD_MAX + 1))];
  const data = encodeNumbers(key, lowThenHigh, 'integer', draft.file.processor, 'unsigned');
  const twoWords = { type: 'integer', dimensions: [2], data } as const;
  if (isNeeded && !draft.find(key)) draft.add(key, twoWords);
  for (const parameter of draft.findAll(key)) {
    const { type, data: old } = parameter.value;
    if (type === 'integer' && old.length >= data.length) draft.overwrite(parameter, lowThenHigh);
    else if (type === 'float' || !isNeeded) draft.overwrite(parameter, [frameNumber]);
    else parameter.value = twoWords;
  }
}

/** States a trial's frames in the header and in every convention that the file uses or now needs. */
export function setFrameNumbers(draft: Draft, firstFrame: number, frameCount: number): void {
  const lastFrame = firstFrame + frameCount - 1;
  const isLong = Math.max(lastFrame, frameCount) > WORD_MAX;
  draft.header.setWord(HEADER_OFFSETS.firstFrame, Math.min(firstFrame, WORD_MAX));
  draft.header.setWord(HEADER_OFFSETS.lastFrame, Math.min(lastFrame, WORD_MAX));
  if (isLong && !draft.find('POINT:LONG_FRAMES')) draft.addNumber('POINT:LONG_FRAMES', 'float', frameCount);
  const keys = ['POINT:FRAMES', 'POINT:LONG_FRAMES'];
  // BTS names the count in the singular.
  if (draft.before.count('POINT:FRAME') === draft.file.layout.frameCount) keys.push('POINT:FRAME');
  for (const parameter of keys.flatMap((key) => draft.findAll(key))) {
    draft.overwrite(parameter, [
      parameter.value.type === 'float' ? frameCount : Math.min(frameCount, WORD_MAX),
    ]);
  }
  setTrialField(draft, 'TRIAL:ACTUAL_START_FIELD', firstFrame, isLong);
  setTrialField(draft, 'TRIAL:ACTUAL_END_FIELD', lastFrame, isLong);
}
