// The family and gender in the name of a body model's file. The loader imports this alone until a clip needs a model.
import type { Gender, SmplBody, SmplFamily } from '../../model/clip';

export const MODEL_EXTENSIONS = ['.npz', '.pkl'];

export function isModelName(name: string): boolean {
  return MODEL_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}

/** From a file's `gender`, or from a name such as `SMPLX_NEUTRAL.npz` or `basicModel_f_lbs_10_207_0_v1.0.0.pkl`. */
export function genderIn(text: string): Gender | undefined {
  const word = /female|male|neutral|(?<![a-z])[fmn](?![a-z])/.exec(text.toLowerCase())?.[0];
  return (['female', 'male', 'neutral'] as const).find((gender) => gender[0] === word?.[0]);
}

function familyIn(name: string): SmplFamily | undefined {
  const found = /smpl[-_+]?([hx])(?![a-z])|smpl|basicmodel/i.exec(name);
  return found ? (found[1] ? (`SMPL-${found[1].toUpperCase()}` as SmplFamily) : 'SMPL') : undefined;
}

/** From the last of a path's names that has it. */
function fromPath<T>(path: string, read: (name: string) => T | undefined): T | undefined {
  return path.split('/').map(read).findLast(Boolean);
}

export function genderOfModel(path: string): Gender | undefined {
  return fromPath(path, genderIn);
}

/** For a file that has just the joints that the families share. */
const FAMILY_PREFERENCE: readonly (SmplFamily | undefined)[] = ['SMPL-X', 'SMPL-H', 'SMPL', undefined];

/** Of soft tissue, hands and heads, which are kept beside those of bodies. */
const OTHER_MODELS = /dmpl|mano_(left|right)|flame/i;

/** Whether a file's own name, such as `SMPLX_MALE.pkl`, is of another family. A folder's name is just a hint. */
export function namesOtherFamily(path: string, { family }: SmplBody): boolean {
  const named = familyIn(path.slice(path.lastIndexOf('/') + 1));
  return family !== undefined && named !== undefined && named !== family;
}

/** Those of a folder's files that may serve a body, the likeliest first. */
export function rankModels<File extends { readonly path: string }>(
  files: readonly File[],
  body: SmplBody,
): File[] {
  const { family, gender = 'neutral' } = body;
  const genders = [gender, undefined, 'neutral', 'male', 'female'];
  const ranksOf = ({ path }: File): number[] => {
    const [named, own] = [fromPath(path, familyIn), genderOfModel(path)];
    return [
      Number(own === undefined && !/smpl|model/i.test(path)),
      Number(family !== undefined && named !== undefined && named !== family),
      genders.indexOf(own),
      named === family && family ? -1 : FAMILY_PREFERENCE.indexOf(named),
      // The same model is quicker to read as an npz.
      Number(!/\.npz$/i.test(path)),
    ];
  };
  return files
    .filter(({ path }) => !namesOtherFamily(path, body) && !OTHER_MODELS.test(path))
    .map((file) => ({ file, ranks: ranksOf(file) }))
    .sort((a, b) => a.ranks.map((rank, at) => rank - b.ranks[at]).find(Boolean) ?? 0)
    .map(({ file }) => file);
}
