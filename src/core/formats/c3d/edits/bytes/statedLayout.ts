// Keeps the counts in the header and the parameters true of the samples.
import { t } from '@vscode/l10n';
import { type C3dLayout, frameNumberWords, WORD_MAX } from '../../c3dFile';
import { HEADER_OFFSETS } from '../../header';
import { readC3d } from '../../readC3d';
import { refuseEdit } from '../c3dEdit';
import type { Draft } from './draft';
import { encodeNumbers } from './storedValue';

function setTrialField(draft: Draft, key: string, frameNumber: number, isNeeded: boolean): void {
  const lowThenHigh = frameNumberWords(frameNumber);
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

/**
 * Where the file's length chose the layout against the header, the header is put right: other programs go by it, and
 * after the edit the length may not tell.
 */
export function stateLayout(draft: Draft, { pointCount, channelCount, samplesPerFrame }: C3dLayout): void {
  const analogValues = channelCount * samplesPerFrame;
  draft.header.setWord(HEADER_OFFSETS.pointCount, pointCount);
  draft.header.setWord(HEADER_OFFSETS.analogValuesPerFrame, Math.min(analogValues, WORD_MAX));
  if (analogValues > 0) draft.header.setWord(HEADER_OFFSETS.analogSamplesPerFrame, samplesPerFrame);
  if (draft.before.count('POINT:USED') !== pointCount) draft.update('POINT:USED', pointCount);
  if (draft.before.count('ANALOG:USED') !== channelCount) draft.update('ANALOG:USED', channelCount);
}

const SHAPE_FIELDS = ['firstFrame', 'frameCount', 'pointCount', 'channelCount', 'samplesPerFrame'] as const;

/** In a file that contradicts itself, a valid edit can change how its samples are read, so that is checked. */
export function checkReadsBack(
  bytes: Uint8Array,
  encoding: string,
  expected: Pick<C3dLayout, (typeof SHAPE_FIELDS)[number]>,
): void {
  const layout = readC3d(bytes, { encoding }).file?.layout;
  if (SHAPE_FIELDS.every((field) => layout?.[field] === expected[field])) return;
  refuseEdit(
    t`The file's header and parameters disagree, and after this edit its samples would be read differently.`,
  );
}
