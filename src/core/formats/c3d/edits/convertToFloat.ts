import { t } from '@vscode/l10n';
import { isUnsignedAnalog } from '../analog';
import { HEADER_OFFSETS } from '../header';
import { NumberView } from '../numbers';
import type { Edited, EditSource } from './c3dEdit';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { encodeNumbers } from './bytes/storedValue';

const SCALE = 'POINT:SCALE';

/** Only coordinates take their scale along: residuals and analog samples are scaled in either storage. */
export function convertToFloat({ file }: EditSource): Edited {
  const { bytes, processor, layout } = file;
  if (file.storage === 'float') return { bytes };
  const { dataOffset, frameBytes, frameCount, pointCount, pointScale, channelCount } = layout;
  const draft = new Draft(file);
  // Refuses a scale under which a coordinate would overflow a float.
  encodeNumbers(t`A coordinate`, [pointScale * 0x8000], 'float', processor);
  const isUnsigned = isUnsignedAnalog(draft.before, channelCount);

  const from = new NumberView(bytes.subarray(dataOffset), processor);
  const to = new NumberView(new Uint8Array(frameCount * frameBytes * 2), processor);
  for (let frame = 0, at = 0; frame < frameCount; frame++) {
    for (let point = 0; point < pointCount; point++, at += 2) {
      for (let axis = 0; axis < 3; axis++, at += 2) to.setFloat(at * 2, from.int16(at) * pointScale);
      to.setFloat(at * 2, Math.max(-1, from.int16(at)));
    }
    for (const end = (frame + 1) * frameBytes; at < end; at += 2) {
      to.setFloat(at * 2, isUnsigned ? from.uint16(at) : from.int16(at));
    }
  }

  draft.header.setFloat(HEADER_OFFSETS.scale, -pointScale);
  const data = encodeNumbers(SCALE, [-pointScale], 'float', processor);
  for (const parameter of draft.findAll(SCALE)) {
    const { type, data: old } = parameter.value;
    if (type === 'float' && old.length > 0) draft.overwrite(parameter, [-pointScale]);
    else parameter.value = { type: 'float', dimensions: [], data };
  }
  return assemble(draft, { frames: to.bytes });
}
