// `npm run screenshots [NAME…]` makes the pictures of the walkthrough and the README again. It needs FFmpeg.
import { build, runTool } from './project.mjs';

build('extension', 'webview', 'cli');
// The editor's driver works just inside Vitest, so each picture is a test.
const names = process.argv.slice(2).join('|');
runTool('vitest', 'vitest', ['run', '--config', 'scripts/screenshots/vitest.config.mjs', '-t', names || '.']);
