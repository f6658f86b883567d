// The extension in the web worker extension host, on a virtual workspace. The tests run in order, in one window.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';

const sample = (name) => readFileSync(new URL(`../../samples/${name}`, import.meta.url), 'latin1');
const uri = ($uri) => ({ $uri });

/** The files of the sample character as a `.gltf` that needs this extension, by their names. */
async function compressedCharacter(name, extension) {
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions([extension]).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const document = await io.readBinary(Buffer.from(sample('character.glb'), 'latin1'));
  document.createExtension(extension).setRequired(true);
  const { json, resources } = await io.writeJSON(document, { basename: name });
  return { ...resources, [`${name}.gltf`]: Buffer.from(JSON.stringify(json)) };
}

/** Repeats a check until it holds. */
export async function eventually(check) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await check();
    } catch (error) {
      if (attempt === 600) throw error;
      await setTimeout(100);
    }
  }
}

/** @param step Runs one of hostSteps.ts. */
export function webTests(page, step) {
  const command = (id, ...given) => step('command', id, JSON.stringify(given));
  const close = () => command('workbench.action.revertAndCloseActiveEditor');
  const hasTab = (label, isDirty) =>
    eventually(async () => assert.deepEqual(await step('tab'), { label, isDirty }));
  const renameMarker = (file, name) =>
    command('mocap.c3d.applyEdit', uri(file), { kind: 'renamePoint', point: 0, name });
  const openTrial = async (file) => {
    await command('vscode.openWith', uri(file), 'mocap.c3d');
    await hasTab('walk.c3d', false);
  };
  const save = async () => {
    await command('workbench.action.files.save');
    await hasTab('walk.c3d', false);
  };
  const webviewShows = (pattern) =>
    eventually(async () => {
      const frames = page.frames().filter((frame) => frame !== page.mainFrame());
      const counts = await Promise.all(frames.map((frame) => frame.getByText(pattern).count()));
      assert.ok(counts.some(Boolean), `No webview shows ${pattern}.`);
    });

  return {
    async 'runs in a web worker, without Node or shared memory'() {
      assert.deepEqual(await step('host'), {
        hasExtension: true,
        isWorker: true,
        nodeGlobals: [],
        workspace: ['memory:/samples'],
      });
    },

    async 'reports the problems of an AMC against the ASF beside it'() {
      await command('vscode.open', uri('broken.amc'));
      await eventually(async () => assert.match(String(await step('problems', 'broken.amc')), /#IND00/));
      await close();
    },

    async 'repairs a text that is long enough for a worker'() {
      await command('vscode.open', uri('walk.bvh'));
      await eventually(async () => assert.ok(await step('text')));
      assert.equal((await command('mocap.crop', { firstFrame: 1, lastFrame: 10 })).changed, true);
      assert.match(await step('text'), /^Frames: 10$/m);
    },

    async 'previews and compares, and says why it cannot compare with HEAD'() {
      const frameCount = Number(/Frames: (\d+)/.exec(sample('walks/easy-left.bvh'))[1]);
      const { clips } = await command('mocap.compare', uri('walk.bvh'), [uri('walks/easy-left.bvh')]);
      assert.equal(clips.at(-1).frameCount, frameCount);
      await webviewShows(/easy-left\.bvh/);
      assert.match((await command('mocap.compareWithHead', uri('walk.bvh'))).refusal, /Git extension/);
      await command('vscode.open', uri('walk.bvh'));
      await close();
      await command('workbench.action.closeAllEditors');
    },

    async 'exports, from a read-only file system and never to one'() {
      const exported = async (from, to) => {
        assert.deepEqual((await command('mocap.export', uri(from), { output: uri(to) })).failed, []);
        return step('read', to);
      };
      assert.match(await exported('frozen:/samples/walk.amc', 'out/walk.glb'), /^glTF/);
      assert.match(await exported('walk.bvh', 'out/walk.npz'), /^PK/);
      assert.equal(JSON.parse(await exported('walk.c3d', 'out/walk.json')).names.length, 39);
      const { failed } = await command('mocap.export', uri('walk.bvh'), {
        output: uri('frozen:/samples/a.csv'),
      });
      assert.match(failed[0], /read-?only/i);
      assert.deepEqual((await step('list', 'out')).sort(), ['walk.glb', 'walk.json', 'walk.npz']);
    },

    async 'checks a folder'() {
      await command('mocap.checkFolder', uri('frozen:/samples'));
      assert.match(String(await step('problems', 'frozen:/samples/broken.bvh')), /1\.2\.3/);
      assert.deepEqual(await step('problems', 'frozen:/samples/walk.amc'), []);
      await command('mocap.clearFolderProblems');
      await command('workbench.action.closePanel');
    },

    async 'lists a library'() {
      await command('mocap.openLibrary', uri('walks'));
      await webviewShows(/brisk-left\.bvh/);
      await webviewShows(/18 clips/);
      await close();
    },

    async 'plays a pickled batch on a click'() {
      const bytes = readFileSync(new URL('../fixtures/python/results.npy', import.meta.url));
      await step('write', 'results.npy', [...bytes]);
      await command('vscode.open', uri('results.npy'));
      await webviewShows(/a person walks/);
      await close();
    },

    async 'shows, lists and exports characters whose side files hold Draco and meshopt data'() {
      const materialsIn = (glb) => /"materials":\[.*?\}\]/.exec(glb)[0].match(/"name":"[^"]*"/g);
      const extensions = { draco: KHRDracoMeshCompression, meshopt: EXTMeshoptCompression };
      for (const [name, extension] of Object.entries(extensions)) {
        for (const [file, bytes] of Object.entries(await compressedCharacter(name, extension)))
          await step('write', `packed/${file}`, [...bytes]);
        await command('mocap.openInViewer', uri(`packed/${name}.gltf`));
        await webviewShows(new RegExp(`^${name}\\.gltf$`));
        await webviewShows(/Walk\s*item 0 \(3 in all\)/);
        await close();
        await command('mocap.export', uri(`packed/${name}.gltf`), { output: uri(`${name}.glb`) });
        assert.deepEqual(
          materialsIn(await step('read', `${name}.glb`)),
          materialsIn(sample('character.glb')),
        );
      }
      await command('mocap.openLibrary', uri('packed'));
      await webviewShows(/2 clips/);
      await webviewShows(/^\s*132\s*$/);
      await close();
    },

    async 'offers the characters beside a motion, though the workspace cannot be searched'() {
      await command('mocap.openInViewer', uri('walk.bvh'));
      await webviewShows(/^walk\.bvh$/);
      const asking = command('mocap.retarget', uri('walk.bvh'));
      await page.locator('.quick-input-list .label-name', { hasText: 'character.glb' }).waitFor();
      await command('workbench.action.closeQuickOpen');
      await asking;
      await close();
    },

    async 'trains a character'() {
      const { state, message } = await command('mocap.train', uri('walks'), {
        out: uri('walker.pfnn'),
        steps: 2,
      });
      assert.equal(state, 'done', message);
      assert.ok((await step('read', 'walker.pfnn')).length > 0);
      await close();
    },

    async 'refuses to edit a C3D on a read-only file system'() {
      await openTrial('frozen:/samples/walk.c3d');
      await assert.rejects(renameMarker('frozen:/samples/walk.c3d', 'NO'), /read-only/);
      await close();
    },

    async 'saves a C3D edit in a legacy encoding, and its undo byte for byte'() {
      await step('configure', 'mocap.c3d.encoding', 'gbk');
      await openTrial('walk.c3d');
      await renameMarker('walk.c3d', '中文');
      await hasTab('walk.c3d', true);
      await save();
      assert.ok((await step('read', 'walk.c3d')).includes('\xD6\xD0\xCE\xC4'));
      await command('undo');
      await hasTab('walk.c3d', true);
      await save();
      assert.ok((await step('read', 'walk.c3d')) === sample('walk.c3d'));
    },

    async 'keeps the original of a saved C3D, and restores it'() {
      await renameMarker('walk.c3d', 'EDITED');
      await hasTab('walk.c3d', true);
      await save();
      assert.ok((await step('read', 'walk.c3d')).includes('EDITED'));
      await command('mocap.restoreOriginal');
      await hasTab('walk.c3d', true);
      await save();
      assert.ok((await step('read', 'walk.c3d')) === sample('walk.c3d'));
    },

    async 'restores an unsaved C3D edit after a reload'() {
      await renameMarker('walk.c3d', 'RESTORED');
      await hasTab('walk.c3d', true);
      await eventually(async () => assert.ok(String(await step('backups')).includes('RESTORED')));
      // The worker ends before it can answer.
      command('workbench.action.reloadWindow').catch(() => undefined);
      await page.waitForEvent('load', { timeout: 120_000 });
      await hasTab('walk.c3d', true);
      assert.ok((await step('read', 'walk.c3d')) === sample('walk.c3d'));
      await save();
      assert.ok((await step('read', 'walk.c3d')).includes('RESTORED'));
    },

    async 'serves tools to agents, and asks before one writes'() {
      await eventually(async () =>
        assert.equal((await step('tool', 'inspect', { path: 'walk.amc' })).skeleton, 'walk.asf'),
      );
      const convert = async (answer) => {
        const result = step('tool', 'convert', { path: 'walk.bvh', output: 'asked.json' });
        const dialog = page.locator('.monaco-dialog-box', { hasText: 'asked.json' });
        await dialog.getByRole('button', { name: answer }).click();
        return result;
      };
      assert.ok((await convert('Cancel')).failure);
      assert.ok(!(await step('list', 'memory:/samples')).includes('asked.json'));
      assert.equal((await convert('Yes')).output, 'asked.json');
      assert.equal(JSON.parse(await step('read', 'asked.json')).names[0], 'Hips');
      assert.match((await convert('Yes')).failure, /output-exists/);
    },

    async 'keeps what was to be saved when the file system cannot rename'() {
      await step('refuseRenames', true);
      const given = { output: uri('walk.bvh'), overwrite: true };
      const { failed } = await command('mocap.export', uri('walk.amc'), given);
      assert.match(await step('read', /is in (\S+\.tmp)/.exec(failed[0])[1]), /^HIERARCHY/);
    },
  };
}
