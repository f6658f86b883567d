import { registerLanguageDetection } from '../documents/languages';
import type { DocumentContext } from '../documents/startDocuments';
import { frameCommands } from '../rows/frameCommands';
import { registerPlaceStatus, registerRowDecorations } from '../rows/rowOverlays';
import { type Started, startFeatures } from '../startFeatures';
import { registerSkeletonStatus, skeletonChooser } from './chooseSkeleton';
import { codeActionProvider, fixReports } from './codeActions';
import { registerDiagnostics } from './diagnostics';
import { providers } from './providers';
import { definitionProvider, referenceProvider } from './references';
import { renameProvider } from './rename';

const FEATURES = {
  'language detection': registerLanguageDetection,
  problems: registerDiagnostics,
  'quick fixes': codeActionProvider,
  'fix reports': fixReports,
  providers,
  definitions: definitionProvider,
  references: referenceProvider,
  renaming: renameProvider,
  'frame commands': frameCommands,
  'the frame status': registerPlaceStatus,
  'row marks': registerRowDecorations,
  'the skeleton chooser': skeletonChooser,
  'the skeleton status': registerSkeletonStatus,
};

/** What a text editor shows and answers. */
export function start(context: DocumentContext): Started<typeof FEATURES> {
  return startFeatures(context, FEATURES);
}
