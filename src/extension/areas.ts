import type { ExtensionState } from './extensionState';
import { LazyArea } from './lazyArea';

type AreaOf<Module extends { start(parent: never): object }> = LazyArea<ReturnType<Module['start']>>;

export interface Areas {
  readonly language: AreaOf<typeof import('./language/startLanguage')>;
  readonly operations: AreaOf<typeof import('./operations/operationCommands')>;
  readonly viewers: AreaOf<typeof import('./viewer/startViewers')>;
  readonly library: AreaOf<typeof import('./library/startLibrary')>;
  readonly exporting: AreaOf<typeof import('./export/exportCommand')>;
  readonly reporting: AreaOf<typeof import('./export/gaitReport')>;
  readonly training: AreaOf<typeof import('./pfnn/startTraining')>;
  readonly models: AreaOf<typeof import('./pfnn/startModels')>;
  readonly agent: AreaOf<typeof import('./agent/startTools')>;
  readonly welcome: AreaOf<typeof import('./welcome/startWelcome')>;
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
    reporting: viewers.child(() => import('./export/gaitReport')),
    training: viewers.child(() => import('./pfnn/startTraining')),
    models: viewers.child(
      () => import('./pfnn/startModels'),
      () => import('../core/pfnn/onnx'),
    ),
    agent: viewers.child(() => import('./agent/startTools')),
    welcome: root.child(() => import('./welcome/startWelcome')),
  };
}
