import { c3dEditor } from '../c3d/c3dEditor';
import { registerCapture } from './saveCapture';
import { compareCommands } from '../compare/compareCommands';
import type { DocumentContext } from '../documents/startDocuments';
import { fileEditor } from '../files/fileEditor';
import { playOnCharacter } from '../retarget/playOnCharacter';
import { startFeatures, type Started } from '../startFeatures';
import { serveVideos } from '../video/trialVideos';
import { followEnabledCommands, OpenViewers, rememberSettings } from './openViewers';
import { startPreviews } from './preview/previews';
import { serveTrialOverlays } from './trialOverlays';
import type { ViewerContext } from './viewerContext';

const FEATURES = {
  'the preview': (context: ViewerContext) => startPreviews(context.documents, context),
  'the C3D editor': (context: ViewerContext) => c3dEditor(context, (event) => context.c3dEdits.fire(event)),
  'the file viewers': fileEditor,
  'the view settings': ({ viewers, extension }: ViewerContext) =>
    rememberSettings(viewers, extension.globalState),
  "the viewer's commands": ({ viewers }: ViewerContext) => ({
    runInViewer: (id: string) => viewers.current?.run(id),
  }),
  'the palette': ({ viewers }: ViewerContext) => followEnabledCommands(viewers),
  comparing: compareCommands,
  'playing on a character': playOnCharacter,
  capturing: registerCapture,
  "a trial's forces and markers": serveTrialOverlays,
  "a trial's video": serveVideos,
};

/** Everything that shows the viewer, or serves it wherever it is shown. */
export function start(shared: DocumentContext): ViewerContext & Started<typeof FEATURES> {
  const viewers = new OpenViewers();
  const context: ViewerContext = {
    ...shared,
    extensionUri: shared.extension.extensionUri,
    viewers,
    onOpen: (session) => viewers.add(session),
  };
  return { ...context, ...startFeatures(context, FEATURES) };
}
