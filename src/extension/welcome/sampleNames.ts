const walks = (paces: string[], ways: string[]): string[] =>
  paces.flatMap((pace) => ways.map((way) => `walks/${pace}-${way}.bvh`));

/** The files in samples/. In a browser an extension's own folder cannot be listed. */
export const SAMPLE_NAMES = [
  'README.md',
  'broken.amc',
  'broken.bvh',
  'character.glb',
  'walk.amc',
  'walk.asf',
  'walk.bvh',
  'walk.c3d',
  ...walks(['slow', 'easy', 'brisk', 'fast'], ['straight', 'left', 'right']),
  ...walks(['slow', 'easy', 'brisk'], ['start', 'stop']),
];
