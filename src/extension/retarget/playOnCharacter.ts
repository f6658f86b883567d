// Answers what the user asks of a viewer's character: another one, a corrected pair, and the map as a file.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { stemOf } from '../../core/formats';
import { decoderFor } from '../../core/formats/text/encoding';
import { Refusal } from '../../core/model/refusal';
import { type JointMap, parseJointMap } from '../../core/operations/retarget/jointMap';
import { reasonOf } from '../../platform/reasonOf';
import type { RetargetRequest } from '../../protocol/retarget';
import { fileNameOf, outputFolderFor } from '../documents/uris';
import { writeWholeFile } from '../files/writeWholeFile';
import { notify } from '../notify';
import { saveAsked, suggestedUri } from '../saveAsked';
import { perViewer } from '../viewer/openViewers';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerContent, ViewerSession } from '../viewer/viewerSession';
import { Characters } from './characters';
import { ViewerCharacter } from './viewerCharacter';

const MAP_FILTERS = { JSON: ['json'] };

async function saveMap(content: ViewerContent, character: vscode.Uri, map: JointMap): Promise<void> {
  const suggested = suggestedUri(content.uri, `${stemOf(fileNameOf(character))}-map.json`);
  const bytes = new TextEncoder().encode(`${JSON.stringify(map, undefined, 2)}\n`);
  await saveAsked({ noun: t`map`, suggested, filters: MAP_FILTERS }, (uri) => writeWholeFile(uri, bytes));
}

export async function readMap(file: vscode.Uri): Promise<JointMap> {
  const bytes = await vscode.workspace.fs.readFile(file);
  return parseJointMap(decoderFor(bytes).decode(bytes));
}

/** A map that does not fit leaves the user's corrections as they are. */
async function askMap(
  content: ViewerContent,
  character: vscode.Uri,
  viewer: ViewerCharacter,
): Promise<JointMap | undefined> {
  const options = { title: t`Load a Map`, defaultUri: outputFolderFor(content.uri), filters: MAP_FILTERS };
  const [file] = (await vscode.window.showOpenDialog(options)) ?? [];
  if (!file) return undefined;
  try {
    const map = await readMap(file);
    const { refusal } = await viewer.tryMap(content, character, map);
    // One that supplies some of the missing roles can be finished in the viewer.
    if (refusal && !refusal.data.missingRoles) throw new Refusal('operation', refusal.message);
    return map;
  } catch (error) {
    return void notify('error', t`${fileNameOf(file)} could not be loaded. ${reasonOf(error)}`);
  }
}

export function playOnCharacter(context: ViewerContext): { characters: Characters; dispose(): void } {
  const characters = new Characters(context);
  const { store } = characters;
  const viewerOf = perViewer((session) => {
    const viewer = new ViewerCharacter(session, characters, context.overrides);
    session.panel.onDidDispose(() => viewer.dispose());
    return viewer;
  });

  async function choose(): Promise<void> {
    const character = await characters.pick(t`Play on Character`);
    if (!character) return;
    characters.release();
    await store.choose({ character, isOn: true });
  }

  async function answer(request: RetargetRequest, session: ViewerSession): Promise<unknown> {
    if (request.kind === 'choose') return choose();
    const [character, content] = [store.choice?.character, session.content];
    if (character === undefined) return undefined;
    if (request.kind === 'switch') return store.choose({ character, isOn: request.isOn });
    if (!content) return undefined;
    const uri = characters.uriOf(character);
    const pairs = store.mapFor(character, content.clip)?.pairs ?? [];
    switch (request.kind) {
      case 'save':
        return vscode.commands.executeCommand('mocap.retarget', content.uri, { character: uri });
      case 'correct': {
        const { target, pair } = request;
        const others = pairs.filter((each) => each.target !== target);
        return store.setMap(character, content.clip, pair ? [...others, { target, ...pair }] : others);
      }
      case 'clearMap':
        return store.setMap(character, content.clip, []);
      case 'saveMap':
        return saveMap(content, uri, { version: 1, pairs });
      case 'loadMap': {
        const map = await askMap(content, uri, viewerOf(session));
        return map && store.setMap(character, content.clip, map.pairs);
      }
    }
  }

  const subscriptions = vscode.Disposable.from(
    characters,
    context.viewers.onDidReceive((message, session) => {
      if (message.type === 'ready') viewerOf(session);
      return message.type === 'retarget' && answer(message.request, session);
    }),
  );
  return { characters, dispose: () => void subscriptions.dispose() };
}
