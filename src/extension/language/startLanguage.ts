import { registerLanguageDetection } from '../documents/languages';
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
import { codeActionProvider, fixReports } from './codeActions';
import { registerDiagnostics } from './diagnostics';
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
export function start(context: DocumentContext): Started<typeof FEATURES> {
  return startFeatures(context, FEATURES);
}
