import type * as Export from './export/exportCommand';
import type { ExtensionState } from './extensionState';
import type * as Language from './language/startLanguage';
import { LazyArea } from './lazyArea';
import type * as Library from './library/startLibrary';
import type * as Operations from './operations/operationCommands';
import type * as Models from './pfnn/startModels';
import type * as Training from './pfnn/startTraining';
import type * as Viewers from './viewer/startViewers';
import type * as Welcome from './welcome/startWelcome';

type AreaOf<Start extends (parent: never) => object> = LazyArea<ReturnType<Start>>;

export interface Areas {
  readonly language: AreaOf<typeof Language.start>;
  readonly operations: AreaOf<typeof Operations.start>;
  readonly viewers: AreaOf<typeof Viewers.start>;
  readonly library: AreaOf<typeof Library.start>;
  readonly exporting: AreaOf<typeof Export.start>;
  readonly training: AreaOf<typeof Training.start>;
  readonly models: AreaOf<typeof Models.start>;
  readonly welcome: AreaOf<typeof Welcome.start>;
}

/** All that activation leaves unloaded. An area loads after its parent. */
export function createAreas(state: ExtensionState): Areas {
  const root = LazyArea.root(state, state.extension.subscriptions);
  const documents = root.child(
    () => import('./documents/startDocuments'),
    () => import('../core/analysis/placement/placeClip'),
  );
  const language = documents.child(
    () => import('./language/startLanguage'),
    () => import('./language/codeActions'),
  );
  const viewers = documents.child(
    () => import('./viewer/startViewers'),
    () => import('../platform/clipLoader'),
  );
  return {
    language,
    operations: viewers.child(
      () => import('./operations/operationCommands'),
      () => import('../core/operations'),
    ),
    viewers,
    library: viewers.child(() => import('./library/startLibrary')),
    exporting: viewers.child(() => import('./export/exportCommand')),
    training: viewers.child(() => import('./pfnn/startTraining')),
    models: viewers.child(
      () => import('./pfnn/startModels'),
      () => import('../core/pfnn/onnx'),
    ),
    welcome: root.child(() => import('./welcome/startWelcome')),
  };
}
