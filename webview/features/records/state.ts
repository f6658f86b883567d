import * as z from 'zod/mini';
import { defineState, perFile } from '../../state/defineState';

export const recordsState = defineState({
  /** The keys of the parameter tree's open rows. */
  openParameters: perFile<readonly string[]>([], z.array(z.string())),
  parameterSearch: perFile('', z.string()),
});
