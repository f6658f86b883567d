import { codeActionProvider } from '../language/codeActions';
import { fixReports } from '../language/fixReports';
import type { LanguageContext } from '../language/languageContext';
import { startFeatures, type Started } from '../startFeatures';
import { repairCommands } from './repairCommands';

const FEATURES = { 'quick fixes': codeActionProvider, 'fix reports': fixReports, repairs: repairCommands };

export function start(language: LanguageContext): Started<typeof FEATURES> {
  return startFeatures(language, FEATURES);
}
