// The import boundaries. Imports of types count too.
const { readdirSync } = require('node:fs');

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** Code in `folder` may import itself, the paths in `allowed`, and no other part of the project. */
const layer = (name, folder, allowed) =>
  forbid(
    name,
    { path: `^${folder}` },
    { path: '^(src|webview|test|scripts)/', pathNot: [folder, ...allowed].map((path) => `^${path}`) },
  );

/** From the bottom up. Each imports only those before it. */
const WEBVIEW_LAYERS = ['ui', 'figure', 'state', 'scene', 'shell', 'features', 'pages'];

/** The other features that a viewer feature may import. One that is not listed imports none. */
const FEATURE_DEPENDENCIES = {
  capture: ['compare'],
  compare: ['plots'],
  cycles: ['gait', 'plots'],
  drive: ['compare', 'overlays'],
  files: ['compare'],
  gait: ['plots'],
  gaitModel: ['lab'],
  legend: ['compare', 'markers'],
  overlays: ['markers'],
  plots: ['lab'],
  retarget: ['character', 'compare'],
  tree: ['markers'],
};

const webviewRules = [
  ...WEBVIEW_LAYERS.map((name, at) =>
    forbid(
      `webview-${name}-imports-downwards`,
      { path: `^webview/${name}/` },
      { path: '^webview/', pathNot: `^webview/(${WEBVIEW_LAYERS.slice(0, at + 1).join('|')})/` },
    ),
  ),
  ...readdirSync(`${__dirname}/webview/features`).map((name) =>
    forbid(
      `feature-${name}-declares-its-dependencies`,
      { path: `^webview/features/${name}/` },
      {
        path: '^webview/features/',
        pathNot: `^webview/features/(${[name, ...(FEATURE_DEPENDENCIES[name] ?? [])].join('|')})/`,
      },
    ),
  ),
  forbid(
    'pages-stand-apart',
    { path: '^webview/pages/([^/]+)/' },
    { path: '^webview/pages/', pathNot: '^webview/pages/$1/' },
  ),
];

module.exports = {
  forbidden: [
    // A descriptor loads its codec lazily, and the codec may look other formats up in the registry.
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['dynamic-import'] } }),
    forbid('imports-resolve', {}, { couldNotResolve: true, pathNot: '^vscode$' }),

    layer('model-stands-alone', 'src/core/model/', []),
    layer('signal-uses-the-model', 'src/core/signal/', ['src/core/model/']),
    layer('formats-use-the-model', 'src/core/formats/', ['src/core/(model|signal)/']),
    layer('analysis-uses-formats', 'src/core/analysis/', ['src/core/(model|signal|formats)/']),
    layer('operations-use-analysis', 'src/core/operations/', ['src/core/(model|signal|formats|analysis)/']),
    layer('core-stands-alone', 'src/core/', []),
    layer('protocol-uses-only-the-core', 'src/protocol', ['src/core/']),
    layer('platform-uses-only-the-core', 'src/platform/', ['src/core/']),
    layer('app-is-below-the-adapters', 'src/app/', ['src/(core|platform)/']),
    layer('agent-is-an-adapter', 'src/agent/', ['src/(core|platform|app)/']),
    layer('cli-is-a-leaf', 'src/cli/', ['src/(core|platform|app|agent)/']),
    layer('api-is-a-leaf', 'src/api/', ['src/(core|platform|app)/']),
    layer('extension-is-a-leaf', 'src/extension/', ['src/(core|platform|app|agent)/', 'src/protocol']),
    layer('webview-is-a-leaf', 'webview/', ['src/core/', 'src/protocol']),
    ...webviewRules,

    forbid(
      'formats-only-by-the-registry',
      { pathNot: '^src/core/formats/' },
      { path: '^src/core/formats/\\w+/(format|codec)\\.ts$' },
    ),

    forbid(
      'node-only-in-platform-and-cli',
      { pathNot: '^src/(platform|cli|api)/' },
      { dependencyTypes: ['core'] },
    ),
    // The build for the web refuses whatever else would bring a Node module into it.
    forbid('no-node-on-the-web-side', { path: '^src/platform/web/' }, { dependencyTypes: ['core'] }),
    forbid('web-side-only-by-the-build', { pathNot: '^src/platform/web/' }, { path: '^src/platform/web/' }),
    forbid(
      'vscode-only-in-extension',
      { pathNot: '^src/extension/' },
      { path: '^vscode$|node_modules/@types/vscode/' },
    ),
    forbid(
      'drawing-only-in-webview',
      { pathNot: '^(webview/|src/core/render/scene/three\\.ts$)' },
      {
        path: 'node_modules/(@types/)?(three|lit|@lit-labs|@preact|uplot|@vscode-elements)/',
        // It cuts polygons into triangles, and imports nothing else of three.js.
        pathNot: '/three/src/extras/Earcut\\.',
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
