import type { Problem } from '../../../model/problem';
import { LENGTH_UNITS } from '../../../model/units';
import type { ByteSource, Opened, ReadContext } from '../../format';
import { chooseItem } from '../../scene/items';
import { pointTrial } from '../../scene/points';
import { readingScene, Unreadable } from '../../scene/problems';
import type { Scene } from '../../scene/scene';
import { sceneClip } from '../../scene/sceneClip';
import { DEFAULT_RATE, sampleTake, type Take, takesOf, type Timing, timingOf } from './animations';
import { Buffers } from './buffers';
import { readContainer } from './container';
import { arePoints, meshNodesOf, sceneNodes } from './nodes';
import { parseMotion } from './schema';

/** For a part that the motion can do without. A cause is reported once, however many parts it spoils. */
async function unlessUnreadable<T>(reading: Promise<T>, problems: Problem[]): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    if (!problems.some(({ code }) => code === error.problem.code)) problems.push(error.problem);
    return undefined;
  }
}

/** Reads glTF's JSON or a GLB, which VRM and VRMA files are too. `format` is the id that the clip gets. */
export function readGltf(format: string, input: ByteSource, context: ReadContext): Promise<Opened> {
  return readingScene(async (problems) => {
    const { json, binary } = readContainer(await input.bytes(), problems);
    const gltf = parseMotion(json);
    const buffers = new Buffers(gltf, binary, input);

    const takes: Take[] = [];
    const timings: Timing[] = [];
    const emptyNames: string[] = [];
    for (const take of takesOf(gltf)) {
      const timing = await unlessUnreadable(timingOf(take, buffers), problems);
      if (timing?.frameCount === 0) emptyNames.push(take.name);
      else {
        takes.push(take);
        // A damaged take keeps its place, so that the others keep their numbers.
        timings.push(timing ?? { name: take.name, frameCount: 0, frameRate: DEFAULT_RATE, startTime: 0 });
      }
    }
    const items = timings.map(({ startTime, ...summary }) => summary);
    const { index, ...item } = chooseItem(items, emptyNames, context.item, problems);
    const timing = timings.at(index);
    if (timing?.frameCount === 0) return undefined;
    const tracks = timing
      ? await unlessUnreadable(sampleTake(takes[index], timing, buffers), problems)
      : new Map();
    if (!tracks) return undefined;

    const nodes = sceneNodes(gltf, tracks);
    const scene: Scene = {
      format,
      ...item,
      frameCount: timing?.frameCount ?? 1,
      // The rate of uneven keys is our choice, but their times are the file's.
      frameRate: { value: timing?.frameRate ?? DEFAULT_RATE, source: timing ? 'stated' : 'assumed' },
      ...(timing?.startTime && { startTime: timing.startTime }),
      unit: { value: LENGTH_UNITS.m, source: 'stated' },
      up: { value: { axis: 1, sign: 1 }, source: 'stated' },
      nodes,
      meshCount: meshNodesOf(gltf).length,
    };
    if (arePoints(gltf, nodes)) return pointTrial(scene);
    if (!context.withSkin || scene.meshCount === 0) return sceneClip(scene, problems);
    const { readSkin } = await import('./meshes');
    const skin = await unlessUnreadable(readSkin(json, gltf, buffers, problems), problems);
    return sceneClip({ ...scene, skin }, problems);
  });
}
