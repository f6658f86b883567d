// `npm start`: builds the extension and opens it on samples/, in the first editor that can be had.
import { build, installDependencies } from './project.mjs';

try {
  installDependencies();
  build();
  // Loaded late: on a fresh clone, the packages it imports are not installed yet.
  const { openSamples } = await import('./editor/openSamples.mjs');
  await openSamples();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
