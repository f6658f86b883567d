import { placementOf } from '../documents/clipPlacements';
import type { DocumentContext } from '../documents/startDocuments';
import { frameCommands } from '../rows/frameCommands';
import {
  frameHintProvider,
  highlightProvider,
  registerPlaceStatus,
  registerRowDecorations,
} from '../rows/rowOverlays';
import { type Started, startFeatures } from '../startFeatures';
import { registerSkeletonStatus, skeletonChooser } from './chooseSkeleton';
import { codeActionProvider } from './codeActions';
import { registerDiagnostics } from './diagnostics';
import { fixReports } from './fixReports';
import type { LanguageContext } from './languageContext';
import { registerLanguageDetection } from '../documents/languages';
import { completionProvider, foldingProvider, hoverProvider, outlineProvider } from './providers';
import { definitionProvider, referenceProvider } from './references';
import { renameProvider } from './rename';

const FEATURES = {
  'language detection': registerLanguageDetection,
  problems: registerDiagnostics,
  'quick fixes': codeActionProvider,
  'fix reports': fixReports,
  outline: outlineProvider,
  hover: hoverProvider,
  definitions: definitionProvider,
  references: referenceProvider,
  renaming: renameProvider,
  completion: completionProvider,
  folding: foldingProvider,
  'frame commands': frameCommands,
  'frame hints': frameHintProvider,
  'the frame status': registerPlaceStatus,
  'row marks': registerRowDecorations,
  highlights: highlightProvider,
  'the skeleton chooser': skeletonChooser,
  'the skeleton status': registerSkeletonStatus,
};

/** What a text editor shows and answers. */
export function start({
  documents,
  pairings,
  overrides,
}: DocumentContext): LanguageContext & Started<typeof FEATURES> {
  const language: LanguageContext = {
    documents,
    pairings,
    overrides,
    factsOf: ({ model, document }) => placementOf(model.clip, overrides.get(document.uri)),
    onDidChangeFacts: overrides.onDidChange,
  };
  return Object.assign(startFeatures(language, FEATURES), language);
}
