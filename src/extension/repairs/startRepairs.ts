import { codeActionProvider } from '../language/codeActions';
import type { LanguageContext } from '../language/languageContext';
import { startFeatures, type Started } from '../startFeatures';
import { repairCommands } from './repairCommands';

const FEATURES = { 'quick fixes': codeActionProvider, repairs: repairCommands };

export function start(language: LanguageContext): Started<typeof FEATURES> {
  return startFeatures(language, FEATURES);
}
