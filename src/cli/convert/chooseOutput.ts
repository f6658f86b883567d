import { extensionOf, targetFor, whyNotFrom } from '../../core/formats/writing/targets';
import { textFormatFor } from '../../core/formats/registry';
import { nodeFiles } from '../../platform/nodeFiles';
import { CommandError, EXIT } from '../exit';
import { TARGET_LIST } from './exportFlags';
import { freshOutput } from './freshOutput';
import type { ConvertFlags, Output } from './output';
import { requestsOf } from './repairFlags';

function loadedOnUse(load: () => Promise<Output>): Output {
  return { render: async (source, flags) => (await load()).render(source, flags) };
}

const c3dOutput = loadedOnUse(async () => (await import('./c3dOutput')).c3dOutput);
const jsonOutput = loadedOnUse(async () => (await import('./jsonOutput')).jsonOutput);
const patchedTextOutput = loadedOnUse(async () => (await import('./patchedTextOutput')).patchedTextOutput);

const copiedOutput: Output = {
  isWholeCopy: true,
  render: async ({ file }) => [await nodeFiles.readBytes(file)],
};

/** Keeps the input's bytes, unless the flags ask for a change that no patch makes in its format. */
function sameFormatOutput(input: string, flags: ConvertFlags): Output | undefined {
  if (textFormatFor(input)) return patchedTextOutput;
  if (requestsOf(flags).length > 0) return undefined;
  const { frames, rate, fromUnits, fromUp, item, rotations } = flags;
  if ((rate ?? fromUnits ?? fromUp) !== undefined) return undefined;
  if (extensionOf(input) === '.c3d') return c3dOutput;
  return (frames ?? item ?? rotations) === undefined ? copiedOutput : undefined;
}

export function chooseOutput(input: string, output: string, flags: ConvertFlags): Output {
  const extension = extensionOf(output);
  if (extension === '.json') return jsonOutput;
  const isSame = extension === extensionOf(input) && !flags.normalize;
  const keeping = isSame ? sameFormatOutput(input, flags) : undefined;
  if (keeping) return keeping;
  const target = targetFor(extension);
  if (!target) {
    const message = `cannot tell how to write ${output}: expected a name that ends in ${TARGET_LIST}`;
    throw new CommandError(message, EXIT.usage);
  }
  const refusal = whyNotFrom(target, extensionOf(input));
  if (refusal) throw new CommandError(`cannot convert ${input}: ${refusal}`, EXIT.usage);
  const fresh = freshOutput(target, output);
  if (!isSame) return fresh;
  return {
    async render(source) {
      const pieces = await fresh.render(source, flags);
      flags.note("these flags cannot be patched into the input's bytes, so the file is written afresh");
      return pieces;
    },
  };
}
