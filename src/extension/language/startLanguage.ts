import { placementOf } from '../documents/clipPlacements';
import type { DocumentContext } from '../documents/startDocuments';
import { frameCommands } from '../rows/frameCommands';
import { frameHintProvider } from '../rows/frameHints';
import { registerPlaceStatus } from '../rows/placeStatus';
import { highlightProvider, registerRowDecorations } from '../rows/rowDecorations';
import { startFeatures, type Started } from '../startFeatures';
import { skeletonChooser } from './chooseSkeleton';
import { completionProvider } from './completion';
import { definitionProvider } from './definition';
import { registerDiagnostics } from './diagnostics';
import { foldingProvider } from './folding';
import { hoverProvider } from './hover';
import type { LanguageContext } from './languageContext';
import { registerLanguageDetection } from './languageDetection';
import { outlineProvider } from './outline';
import { referenceProvider } from './references';
import { renameProvider } from './rename';
import { registerSkeletonStatus } from './skeletonStatus';

const FEATURES = {
  'language detection': registerLanguageDetection,
  problems: registerDiagnostics,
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

/** What a text editor shows and answers, short of fixes and repairs. */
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
