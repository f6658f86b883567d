import { encodeOnnx } from '../../core/pfnn/onnx';
import { refuseToReplace } from '../convert/writeOutput';
import { CommandError, EXIT } from '../exit';
import { checkOutput, requireExtension, writePieces, type ForceFlag } from './outputFiles';
import { readModel } from './readModel';

/** `flags` are the ones that the user gave. */
export async function convertModel(input: string, output: string, flags: ForceFlag): Promise<void> {
  requireExtension(output, '.onnx');
  if (Object.keys(flags).some((name) => name !== 'force'))
    throw new CommandError('a model is converted as it is; the one flag that applies is --force', EXIT.usage);
  await refuseToReplace(input, output);
  await checkOutput(output, flags);
  await writePieces(output, [encodeOnnx(await readModel(input))], { ...flags, sources: [input] });
}
