import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { findSkeleton } from '../../../src/core/formats/acclaim/findSkeleton';

function treeOf(files: string[]) {
  return {
    async list(folder: string) {
      const below = files
        .map((file) => posix.relative(folder, file).split('/'))
        .filter(([name]) => name !== '..');
      return [
        ...new Map(below.map(([name, ...rest]) => [name, { name, isFolder: rest.length > 0 }])).values(),
      ];
    },
    parent: (folder: string) => (folder === '/' ? undefined : posix.dirname(folder)),
    child: posix.join,
  };
}

test.each([
  ['/a/Walk.AMC', ['/a/run.asf', '/a/walk.ASF'], '/a/walk.ASF'],
  ['/a/08_04.amc', ['/a/08.asf', '/a/080.asf', '/a/04.asf'], '/a/08.asf'],
  ['/a/HDM_dg_06-03_03_120.amc', ['/a/HDM_bd.asf', '/a/HDM_dg.asf'], '/a/HDM_dg.asf'],
  ['/a/HDM_tr_06-03_03_120.amc', ['/a/HDM_bd.asf', '/a/HDM_dg.asf'], undefined],
  ['/amc/07_12-walk.amc', ['/asf/07-walk.asf', '/asf/09-run.asf'], '/asf/07-walk.asf'],
  ['/a/jump.amc', ['/a/skeleton.asf', '/a/._skeleton.asf'], '/a/skeleton.asf'],
  ['/takes/jump.amc', ['/actor.asf'], '/actor.asf'],
  ['/takes/jump.amc', ['/skeletons/actor.asf'], '/skeletons/actor.asf'],
  ['/08/08_01.amc', ['/09/09.asf'], undefined],
  ['/a/jump.amc', ['/a/x.asf', '/a/y.asf'], undefined],
])('%s among %j pairs with %s', async (amc, skeletons, expected) => {
  const found = await findSkeleton(posix.basename(amc), posix.dirname(amc), treeOf([amc, ...skeletons]));
  expect(found && posix.join(found.folder, found.name)).toBe(expected);
});
