export default {
  test: {
    include: ['scripts/screenshots/takePictures.ts'],
    reporters: 'verbose',
    hookTimeout: 180_000,
    testTimeout: 900_000,
  },
};
