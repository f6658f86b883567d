// main.ts imports this before all else, as modules translate their constants when they load.
import { config } from '@vscode/l10n';

config({ contents: document.getElementById('translations')?.textContent ?? '{}' });
