import { expect, it } from 'vitest';
import { videosOf } from '../../../src/extension/video/videoChoices';

it("finds the videos with a trial's name, the playable first, and no other trial's", () => {
  const names = `walk01.c3d walk01.avi WALK01.2104562.20210311.MP4 walk01_Miqus_1.mp4 walk01.converted.webm
    walk010.mp4 walk01_2.c3d walk01_2_Miqus_1.mp4 walk01.txt ._walk01.mp4 run.mp4`.split(/\s+/);
  expect(videosOf('walk01.c3d', names)).toEqual([
    'walk01.converted.webm',
    'WALK01.2104562.20210311.MP4',
    'walk01_Miqus_1.mp4',
    'walk01.avi',
  ]);
  expect(videosOf('walk01_2.c3d', names)).toEqual(['walk01_2_Miqus_1.mp4']);
});
