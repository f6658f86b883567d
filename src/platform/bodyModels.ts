import { t } from '@vscode/l10n';
import type { Opened } from '../core/formats/format';
import type { BodyModel, ChosenModel } from '../core/formats/smpl/bodyModel';
import { readBodyModel } from '../core/formats/smpl/readBodyModel';
import { genderOfModel, isModelName, namesOtherFamily, rankModels } from '../core/formats/smpl/modelNames';
import { onModel } from '../core/formats/smpl/onModel';
import { smplProblem } from '../core/formats/smpl/problems';
import type { SmplBody } from '../core/model/clip';
import { Refusal } from '../core/model/refusal';
import type { FileAccess } from './fileAccess';
import { reasonOf } from './reasonOf';
import { type FoundFile, walkFolder } from './walkFolder';

/** A folder of motions, chosen by mistake, is not read whole. */
const MAX_TRIED = 12;
/** Most files have at most this many betas. A model with just their directions takes 5 MB, and with all 300 about 40. */
const USUAL_BETAS = 16;
const MAX_REMEMBERED = 16;

/** A model, or a sentence on why a file is none. */
type Reading = BodyModel | string;

/** The latest readings. They outlast a job, as a worker has a job for each file of a folder. */
const remembered = new Map<string, Promise<Reading>>();

interface Choice<Location> {
  readonly chosen?: ChosenModel & { readonly file: Location };
  /** What is wrong with a file that should have served. A model that the user lacks is no fault. */
  readonly fault?: string;
}

/** The user's model file, or folder of them, for one job. */
export class BodyModels<Location> {
  private listing?: Promise<FoundFile<Location>[]>;
  private readonly readings = new Map<string, Promise<Reading>>();
  private readonly name: string;

  constructor(
    private readonly files: FileAccess<Location>,
    private readonly location: Location,
  ) {
    this.name = files.nameOf(location);
  }

  /** A reading of SMPL parameters on the model that fits them, or else as it is with a problem that says why none does. */
  async apply(opened: Opened, withSkin = false): Promise<Opened & { readonly bodyModel?: Location }> {
    const { clip } = opened;
    if (clip?.kind !== 'skeleton' || !clip.smpl) return opened;
    const { family = 'SMPL', gender } = clip.smpl;
    const { chosen, fault } = await this.choose(clip.smpl);
    const problems = opened.problems.filter(({ code }) => code !== 'smpl-stand-in');
    if (fault) problems.push(smplProblem('smpl-model', fault));
    if (!chosen) {
      const message = t`${this.name} gives no ${family} model, so the body's proportions are assumed, and joints can be several centimetres off.`;
      if (clip.smpl.model === undefined) problems.push(smplProblem('smpl-stand-in', message));
      return { ...opened, problems };
    }
    const { file, name: path, model } = chosen;
    const isOtherGender = gender !== undefined && (chosen.gender ?? gender) !== gender;
    if (isOtherGender) {
      const message = t`The file's gender is "${gender}", and ${path} stands in for that model, so joints can be several centimetres off.`;
      problems.push(smplProblem('smpl-stand-in', message));
    }
    if (withSkin && !model.mesh)
      problems.push(
        smplProblem('smpl-model', t`${path} has no usable "f" and "weights", so there is no mesh.`),
      );
    const source = { model: path, ...(isOtherGender && { isOtherGender }) };
    return { ...opened, clip: onModel(clip, model, source, withSkin), problems, bodyModel: file };
  }

  /** For a writer. Throws `Refusal` where the user's model is at fault. */
  async find(body: SmplBody): Promise<ChosenModel | undefined> {
    const { chosen, fault } = await this.choose(body);
    if (fault && !chosen) throw new Refusal('export', fault);
    return chosen;
  }

  private async choose(body: SmplBody): Promise<Choice<Location>> {
    const found = await (this.listing ??= this.list());
    const isSole = isModelName(this.name) || (found.length === 1 && found[0].failure !== undefined);
    const betaCount = Math.max(USUAL_BETAS, body.betas.length);
    let fault: string | undefined;
    let hasModels = !isSole && found.some(({ path }) => namesOtherFamily(path, body));
    for (const { file, path, failure } of isSole ? found : rankModels(found, body).slice(0, MAX_TRIED)) {
      const model = failure ? `${reasonOf(failure)}.` : await this.reading(file, path, betaCount);
      if (typeof model === 'string') {
        // Such a folder has other files too, such as regressors and mean poses, but those are of no gender.
        if (isSole || genderOfModel(path)) fault ??= t`The body model ${path} cannot be used: ${model}`;
      } else if (model.family === (body.family ?? model.family))
        return { chosen: { file, name: path, gender: genderOfModel(path), model }, fault };
      else hasModels = true;
    }
    return { fault: fault ?? (hasModels ? undefined : t`${this.name} holds no body model.`) };
  }

  /** The paths show in messages, and tell the gender. */
  private async list(): Promise<FoundFile<Location>[]> {
    const { files, location, name } = this;
    const withinGender = (path: string, folder: string): string =>
      /^(female|male|neutral)$/i.test(folder) ? `${folder}/${path}` : path;
    if (isModelName(name)) {
      const folder = files.parent(location);
      return [{ file: location, path: withinGender(name, folder === undefined ? '' : files.nameOf(folder)) }];
    }
    const found: FoundFile<Location>[] = [];
    for await (const each of walkFolder(files, location, (file) => isModelName(files.nameOf(file))))
      found.push({ ...each, path: withinGender(each.path || name, name) });
    return found;
  }

  private reading(file: Location, path: string, betaCount: number): Promise<Reading> {
    const key = `${betaCount} ${path}`;
    const reading =
      this.readings.get(key) ?? this.read(file, betaCount).catch((error: unknown) => `${reasonOf(error)}.`);
    this.readings.set(key, reading);
    return reading;
  }

  private async read(file: Location, betaCount: number): Promise<Reading> {
    const { files } = this;
    const readAfresh = async (): Promise<Reading> => readBodyModel(await files.readBytes(file), betaCount);
    const stamp = await files.stampOf?.(file);
    if (stamp === undefined) return readAfresh();
    const key = `${betaCount} ${stamp} ${await files.identify(file)}`;
    const reading = remembered.get(key) ?? readAfresh();
    remembered.delete(key);
    remembered.set(key, reading);
    if (remembered.size > MAX_REMEMBERED) remembered.delete([...remembered.keys()][0]);
    // A file that could not be reached may be reached later.
    reading.catch(() => remembered.delete(key));
    return reading;
  }
}
