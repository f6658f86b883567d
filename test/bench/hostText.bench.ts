// How long the text features keep the extension host at a stretch, and how soon a preview has a pose.
// The features run as the extension registers them, against a stand-in for `vscode`. What VS Code itself does
// with a text or an answer, such as sending an edit to its window, is not counted.
import { ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { amcText } from '../../scripts/samples/acclaimSample';
import { createWalk } from '../../scripts/samples/walk';
import { nowMilliseconds } from './hostText/threadClock';
import { walkBvh } from './inputs';
import { report } from './measure';

/** Below 1, it shrinks the inputs for tuning. */
const SCALE = Number(process.env.MOCAP_BENCH_SCALE ?? 1);

const outdir = resolve(process.env.MOCAP_BENCH_INPUTS, 'hostText', 'dist');
buildSync({
  entryPoints: {
    host: 'test/bench/hostText/textHost.ts',
    worker: 'src/extension/worker/main.ts',
  },
  alias: { vscode: './test/bench/hostText/vscodeStandIn.ts' },
  outdir,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  logLevel: 'error',
});
const host = createRequire(import.meta.url)(join(outdir, 'host.js'));
const { documents, registered, token } = host;

/** The longest gap between the ticks of a 1 ms timer, during the work and the refreshes that it sets off. */
async function reportStretch(what: string, work: () => unknown): Promise<void> {
  globalThis.gc();
  let [longest, endedAt] = [0, 0];
  let last = nowMilliseconds();
  const timer = setInterval(() => {
    const now = nowMilliseconds();
    if (now - last > longest) [longest, endedAt] = [now - last, performance.now() - start];
    last = now;
  }, 1);
  const start = performance.now();
  const result = await work();
  const elapsed = performance.now() - start;
  await sleep(80);
  clearInterval(timer);
  ok(result, `${what} gave nothing.`);
  report(
    `${what}, longest stretch in ms`,
    longest,
    { atMost: 50 },
    `${endedAt.toFixed(0)} ms into ${elapsed.toFixed(0)}`,
  );
}

function longAmc(frameCount: number): string {
  const [header, ...frames] = amcText(createWalk(), 128, 120).split(/^\d+\n/m);
  return (
    header + Array.from({ length: frameCount }, (_, index) => `${index + 1}\n${frames[index % 128]}`).join('')
  );
}

/** `nameLine` finds a line that names a joint. */
async function measureFeatures(name: string, editor, nameLine: RegExp): Promise<void> {
  const { document } = editor;
  const lineFrom = (line: number, pattern: RegExp): number => {
    while (!pattern.test(document.lineAt(line).text)) line++;
    return line;
  };
  const line = lineFrom(document.lineCount >> 1, /\.\d+$/);
  const cursor = { line, character: 1 };
  const jointLine = lineFrom(0, nameLine);
  const joint = {
    line: jointLine,
    character: document.lineAt(jointLine).text.search(/\w+(?: [-\d].*)?$/) + 1,
  };
  const page = new host.Range(line, 0, line + 60, 0);
  const type = (at: number, text: string) => (editor.type(at, text), documents.get(document));
  const actions = (only?: object, range = page) =>
    registered.provideCodeActions(document, range, { only, diagnostics: [] }, token);
  let preview;
  const cases = {
    'opening, with a preview'() {
      editor.open();
      preview = host.openPreview(document.uri);
      return documents.get(document);
    },
    'a keystroke': () => type(line, '1'),
    'a header edit': () => type(0, ' '),
    outline: async () => (await registered.provideDocumentSymbols(document)).length,
    folding: async () => (await registered.provideFoldingRanges(document)).length,
    hover: () => registered.provideHover(document, cursor),
    async 'row marks on a fresh page'() {
      editor.moveTo(line >> 1);
      host.emitter('onDidChangeTextEditorVisibleRanges').fire({ textEditor: editor });
      await new Promise((painted) => host.emitter('decorated').event(painted));
      return (await registered.provideInlayHints(document, page)).length;
    },
    references: async () => (await registered.provideReferences(document, joint, {}, token)).length,
    rename: async () => (await registered.provideRenameEdits(document, joint, 'renamed', token)).edits.length,
    'a repair (mirror)': async () => (await registered['mocap.mirror']({ uri: document.uri })).changed,
    async 'a repair of an up axis that the user has set'() {
      await host.overrides.set(document.uri, { up: { axis: 1, sign: 1 } });
      await registered['mocap.changeUpAxis']({ uri: document.uri, to: 'z' });
      const { up } = host.overrides.get(document.uri);
      await host.overrides.set(document.uri, {});
      return up.axis === 2;
    },
    'code actions': async () => (await actions()).length,
    'fix all': async () => (await actions({ intersects: () => true })).length,
    async 'a quick fix of the whole file'() {
      const offered = await actions(undefined, new host.Range(faultLine, 0, faultLine + 1, 0));
      const action = offered.find(({ parts: [title] }) => /^Renumber|in this file$/.test(title));
      const { edits } = (await registered.resolveCodeAction(action, token)).edit;
      return edits.at(-1).range.end.line - edits[0].range.start.line > 0.9 * document.lineCount;
    },
  };
  const spoil = (at: number) => editor.replace(at, document.lineAt(at).text.replace(/\S+$/, 'NaN'));
  let faultLine = line;
  const preparations = {
    // A value is lost in each of 1,000 lines.
    'code actions'() {
      for (let fault = 0; fault < 1000; fault++) spoil(lineFrom(line + fault * 3, /\.\d+$/));
    },
    // Fix All invents no value, so it gets 1,000 pairs of numbers that have run together.
    'fix all'() {
      for (let fault = 0, at = line + 4000; fault < 1000; fault++) {
        at = lineFrom(at + 1, /\d -/);
        editor.replace(at, document.lineAt(at).text.replace(/(?<=\d) -/, '-'));
      }
    },
    // An AMC begins at frame 0 and goes on at 2, so that every number changes. A BVH loses a value in every other row.
    'a quick fix of the whole file'() {
      if (document.languageId === 'amc') {
        editor.replace(lineFrom(0, /^1$/), '0');
        faultLine = lineFrom(0, /^2$/);
      } else for (let at = lineFrom(0, /^Frame Time/) + 2; at < document.lineCount - 1; at += 2) spoil(at);
    },
  };
  editor.moveTo(line);
  for (const [what, work] of Object.entries(cases)) {
    if (what in preparations) {
      preparations[what]();
      await type(0, ' ');
    }
    await reportStretch(`${name}: ${what}`, work);
  }
  preview.dispose();
  editor.close();
}

/** From the document's opening to the first frames for the viewer, with the cursor halfway. */
async function firstPoseMilliseconds(editor): Promise<number> {
  editor.moveTo(editor.document.lineCount >> 1);
  // The run before leaves a whole clip to collect.
  globalThis.gc();
  await sleep(100);
  const start = nowMilliseconds();
  editor.open();
  const preview = host.openPreview(editor.document.uri);
  await preview.posed;
  const elapsed = nowMilliseconds() - start;
  preview.dispose();
  editor.close();
  await sleep(50);
  return elapsed;
}

/** The median of nine for each. They take turns, so that neither meets warmer code or a quieter machine. */
async function firstPoses(editors): Promise<number[]> {
  const times = editors.map((): number[] => []);
  for (let run = 0; run < 9; run++)
    for (const [index, editor] of editors.entries()) times[index].push(await firstPoseMilliseconds(editor));
  return times.map((each) => each.sort((a, b) => a - b)[4]);
}

const bvhEditor = (megabytes: number) => host.createEditor('bvh', readFileSync(walkBvh(megabytes), 'utf8'));
await measureFeatures(`BVH of ${45 * SCALE} MB`, bvhEditor(45 * SCALE), /JOINT/);
const [longPose, shortPose] = await firstPoses([bvhEditor(45 * SCALE), bvhEditor(0.4)]);
report(
  `first pose in the preview, ${45 * SCALE} MB over 0.4 MB`,
  longPose / shortPose,
  { atMost: 2 },
  `${longPose.toFixed(1)} ms and ${shortPose.toFixed(1)} ms`,
);
await measureFeatures(
  `AMC of ${1e5 * SCALE} frames`,
  host.createEditor('amc', longAmc(1e5 * SCALE)),
  /^lfemur/,
);
