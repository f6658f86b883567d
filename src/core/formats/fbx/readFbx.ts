import { t } from '@vscode/l10n';
import { toDigits } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import type { ClipBase } from '../../model/clipBase';
import type { Problem } from '../../model/problem';
import { AXES } from '../../model/skeleton';
import { LENGTH_UNITS } from '../../model/units';
import type { ByteSource, Opened, ReadContext } from '../format';
import { chooseItem } from '../scene/items';
import { readingScene, requireSampleable, sceneProblem, Unreadable } from '../scene/problems';
import type { Scene } from '../scene/scene';
import { sceneClip } from '../scene/sceneClip';
import { type FbxDocument, openDocument } from './document';
import { Sampler } from './layers';
import { modelsOf } from './models';
import { nodesOf } from './nodes';
import { arePoints, leftOutMarkerProblems, markerTrial } from './points';
import { readSkin } from './readSkin';
import type { ParseState } from './records';
import { frameRateOf, framesOf, hasKeys, takesOf, ticksPerSecondOf } from './takes';

/** The format's defaults are centimetres and +Y. */
function unitAndUp({ settings }: FbxDocument): Pick<ClipBase, 'unit' | 'up'> {
  const centimetres = settings.number('UnitScaleFactor') ?? NaN;
  const metres = centimetres / 100;
  const named = Object.values(LENGTH_UNITS).find((unit) => Math.abs(unit.metres / metres - 1) < 1e-5);
  const axis = AXES.find((each) => each === settings.number('UpAxis'));
  return {
    unit:
      metres > 0 && metres < Infinity
        ? { value: named ?? { name: `× ${toDigits(centimetres, 6)} cm`, metres }, source: 'stated' }
        : { value: LENGTH_UNITS.cm, source: 'assumed' },
    up: {
      value: { axis: axis ?? 1, sign: settings.number('UpAxisSign') === -1 ? -1 : 1 },
      source: axis === undefined ? 'assumed' : 'stated',
    },
  };
}

function structureProblems({ cutAt, damagedAt }: ParseState): Problem[] {
  const cut = t`The file is cut short, so keys, meshes or takes may be missing. Copy or export it again.`;
  const damaged = t`A record is damaged, and what it held is left out. Copy or export the file again.`;
  return [
    ...(cutAt === undefined ? [] : [sceneProblem('scene-truncated', cut, cutAt)]),
    ...(damagedAt === undefined ? [] : [sceneProblem('scene-damaged', damaged, damagedAt)]),
  ];
}

async function readClip(
  document: FbxDocument,
  input: ByteSource,
  { item, withSkin }: ReadContext,
  problems: Problem[],
): Promise<Clip> {
  const models = modelsOf(document);
  const { cutAt, damagedAt } = document.parsing;
  if (models.length === 0 && (cutAt ?? damagedAt) !== undefined) {
    const [code, cause] =
      cutAt === undefined
        ? (['scene-damaged', t`A record is damaged.`] as const)
        : (['scene-truncated', t`The file is cut short.`] as const);
    const loss = t`Its nodes cannot be placed, as the connections that follow them are lost. Copy or export it again.`;
    throw new Unreadable(code, `${cause} ${loss}`, cutAt ?? damagedAt);
  }
  const frameRate = frameRateOf(document);
  const ticksPerSecond = ticksPerSecondOf(document);
  const all = takesOf(document).map((take) => ({ take, isKeyed: hasKeys(document, take.layers()) }));
  const takes = all
    .filter(({ isKeyed }) => isKeyed)
    .map(({ take }) => ({ ...take, frames: framesOf(document, take, frameRate, ticksPerSecond) }));
  const { index, ...names } = chooseItem(
    takes.map(({ name, frames }) => ({ name, frameCount: frames.count, frameRate })),
    all.filter(({ isKeyed }) => !isKeyed).map(({ take }) => take.name),
    item,
    problems,
  );
  const take = takes.at(index);
  const layers = take?.layers() ?? [];
  const frames = take?.frames ?? { count: 1, startTick: 0, ticksPerFrame: 1, ticksPerSecond };

  const hasBones = models.some(({ isBone }) => isBone);
  const isJoint = models.map(({ isBone, object }) => (hasBones ? isBone : hasKeys(document, layers, object)));
  requireSampleable(frames.count, isJoint.filter(Boolean).length);
  const sampler = new Sampler(document, layers, frames);
  const scene: Scene = {
    format: 'fbx',
    frameCount: frames.count,
    frameRate: { value: frameRate, source: 'stated' },
    startTime: frames.startTick / ticksPerSecond,
    ...unitAndUp(document),
    ...names,
    nodes: nodesOf(models, isJoint, sampler),
    meshCount: models.filter(({ geometry }) => geometry).length,
  };
  if (take && arePoints(models, scene)) return markerTrial(models, scene, sampler, problems);
  problems.push(...leftOutMarkerProblems(models, sampler));
  const skin = withSkin ? await readSkin(document, models, input, problems) : undefined;
  return sceneClip({ ...scene, skin }, problems);
}

export async function readFbx(input: ByteSource, context: ReadContext): Promise<Opened> {
  const bytes = await input.bytes();
  return readingScene(async (problems) => {
    const document = openDocument(bytes, context.encoding);
    const clip = await readClip(document, input, context, problems);
    problems.unshift(...structureProblems(document.parsing));
    return clip;
  });
}
