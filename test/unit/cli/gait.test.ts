import { Command } from 'commander';
import { expect, it, vi } from 'vitest';
import { createWalk } from '../../../scripts/samples/walk';
import { addGait } from '../../../src/cli/gait';
import { print } from '../../../src/cli/terminal';

vi.mock('../../../src/cli/terminal', async (original) => ({
  ...(await original()),
  tell: vi.fn(),
  print: vi.fn(),
}));

async function gait(...words) {
  const program = new Command().exitOverride();
  addGait(program);
  await program.parseAsync(['gait', ...words], { from: 'user' });
  return vi.mocked(print).mock.lastCall[0].join('\n');
}

it('prints measures and events, with guesses marked', async () => {
  const text = await gait('samples/walk.bvh');
  expect(text).toContain('60 fps, cm (assumed), Y up (assumed)');
  expect(text).toContain('Feet: left LeftFoot, LeftToeBase; right RightFoot, RightToeBase (by name)');
  expect(text).toMatch(/Speed \(m\/s\) +1\.25/);
  expect(text).toMatch(/right toe-off +motion/);
});

it('prints JSON, with plates counted from 1 unless they are ignored', async () => {
  const eventsOf = async (...flags) =>
    JSON.parse(await gait('samples/walk.c3d', '--json', ...flags)).subjects[0].events;
  const first = (await eventsOf()).find(({ plate }) => plate);
  expect(first).toMatchObject({ side: 'right', kind: 'strike', plate: 1 });
  expect(first.time).toBeCloseTo(createWalk().strikeTime(3), 1.7);
  expect((await eventsOf('--ignore-plates')).filter(({ plate }) => plate !== null)).toEqual([]);
});

it('says when the steps are too quick for the rate to be right', async () => {
  const caveatAt = async (rate) =>
    JSON.parse(await gait('samples/walk.bvh', '--json', '--rate', rate)).subjects[0].caveat;
  expect(await caveatAt('60')).toBeNull();
  expect(await caveatAt('200')).toMatch(/Check the frame rate/);
});

it('takes feet by name or index', async () => {
  expect(await gait('samples/walk.c3d', '--left', 'LANK,LTOE', '--right', '#0')).toMatch(
    /left LANK, LTOE; right \w+ \(as given\)/,
  );
});

it.each([
  [['--left', 'LHEE'], /both --left and --right/],
  [['--left', 'Nose', '--right', 'RHEE'], /found no point "Nose"/],
  [['--left', 'LHEE,LANK,LTOE', '--right', 'RHEE'], /expected HEEL or HEEL,TOE/],
])('refuses %j as bad usage', async (flags, message) => {
  await expect(gait('samples/walk.c3d', ...flags)).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(message),
  });
});
