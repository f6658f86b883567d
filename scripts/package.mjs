// `npm run package` writes the .vsix in the project's folder.
import { installDependencies, projectRoot } from './project.mjs';

installDependencies();
const { packExtension } = await import('./package/vsix.mjs');
await packExtension(projectRoot);
