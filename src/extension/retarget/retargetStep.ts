import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { extensionWithMotion, stemOf } from '../../core/formats';
import { fileNameOf, isSameUri } from '../documents/uris';
import { bodyModelPathFor, type ExportStep, pathOrBytesOf, shareSource } from '../export/converter';
import { SavedFile } from '../files/clipSource';
import { encodingOf } from '../files/uriFiles';
import { withProgress } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import { type Characters, readCharacter } from './characters';
import { SAMPLE } from './characterStore';
import { readMap } from './playOnCharacter';

/** What `mocap.retarget` takes beside the arguments of Export As. */
export interface RetargetArguments {
  /** Asked for if absent. */
  readonly character?: vscode.Uri;
  /** In place of the corrections that were made in the viewer. */
  readonly map?: vscode.Uri;
}

/** Puts each clip of an export on a character. Undefined if the user leaves the dialog. Throws `Refusal`. */
export async function retargetStep(
  given: RetargetArguments,
  context: ViewerContext,
  characters: Characters,
): Promise<ExportStep | undefined> {
  const isSample = isSameUri(given.character, characters.uriOf(SAMPLE));
  const character = isSample ? SAMPLE : (given.character?.toString() ?? (await characters.pick(t`Retarget`)));
  if (!character) return undefined;
  const uri = characters.uriOf(character);
  const name = fileNameOf(uri);
  const map = given.map && (await readMap(given.map));
  const { clip, skeleton } = await withProgress(t`Reading`, () =>
    readCharacter(uri, new SavedFile(uri, context)),
  );
  const shared = await shareSource({
    name,
    clip,
    overrides: context.overrides.get(uri),
    encoding: encodingOf(uri),
  });
  const source = { ...shared, bodyModelPath: bodyModelPathFor(uri), content: await pathOrBytesOf(uri) };
  const sidecar = skeleton?.file ?? uri;
  return {
    inputs: [uri, sidecar, ...(given.map ? [given.map] : [])],
    extension: extensionWithMotion(name),
    sidecar,
    suffix: stemOf(name),
    targetFor: (motion) => ({ source, map: map ?? characters.store.mapFor(character, motion) }),
  };
}
