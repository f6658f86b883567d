import { type Codec, headOf } from '../format';
import { exportNpy, exportNpz } from './exportArrays';
import { holdsMotion, mayHoldMotion, readArrays } from './readArrays';

/** The bytes tell an array from an archive, whatever the name. */
const arrays: Codec = {
  probe: async (input) => mayHoldMotion(await headOf(input)) && holdsMotion(await input.bytes()),
  async read(input, { item }) {
    const { trial, problems } = readArrays(await input.bytes(), { item });
    return { clip: trial, problems };
  },
};

export const npyCodec: Codec = { ...arrays, write: exportNpy };
export const npzCodec: Codec = { ...arrays, write: exportNpz };
