import * as z from 'zod/mini';
import type { Source } from '../../app/open';
import { targetOf } from '../../app/retarget';
import type { Clip } from '../../core/model/clip';
import { Refusal } from '../../core/model/refusal';
import { RENDER_OPTIONS } from '../../core/render/options';
import { pageOf } from '../answer';
import { type Fields, fileOrFolderPath, option, PAGING, READING, SUBJECT_DETAILS } from '../fields';
import { defineTool, motionsAmong, type OpenedClip, type ToolCall } from '../toolCall';

/** Models scale a larger picture down. */
const SIZES = { strip: { width: 1200, height: 400 }, pose: { width: 640, height: 640 } };
const MAX_SIDE = 2000;
const MAX_FURTHER_CLIPS = 5;
const SHEET_CLIPS = 12;

const side = z.int().check(z.gte(16), z.lte(MAX_SIDE));
const { follow, fps, ...STILL_OPTIONS } = RENDER_OPTIONS.shape;

/** Labels and captions are drawn, so the mask goes into the clip. The path captions it, as two files can share a name. */
function masked(opened: OpenedClip, { mask }: ToolCall): Source {
  const renamed = <Named extends { readonly name: string }>(list: readonly Named[]): Named[] =>
    list.map((each) => ({ ...each, name: mask.hide(each.name) }));
  const { clip } = opened;
  const takeName = clip.takeName && mask.hide(clip.takeName);
  const item = clip.item && renamed([clip.item])[0];
  const result: Clip =
    clip.kind === 'markers'
      ? {
          ...clip,
          takeName,
          item,
          points: renamed(clip.points),
          rotations: clip.rotations && {
            ...clip.rotations,
            names: clip.rotations.names.map((name) => mask.hide(name)),
          },
          subjects: clip.subjects.map(({ name, labelPrefix }) => ({
            name: mask.hide(name),
            labelPrefix: mask.hide(labelPrefix),
          })),
        }
      : { ...clip, takeName, item, skeleton: { ...clip.skeleton, joints: renamed(clip.skeleton.joints) } };
  return { ...opened, name: opened.file, clip: result };
}

export const render = defineTool({
  name: 'render',
  description:
    'Look at a motion capture file: gives a PNG of key poses along its path, or of one frame. A folder gives a contact sheet. It writes no file.',
  input: z.strictObject({
    path: fileOrFolderPath,
    ...STILL_OPTIONS,
    size: option(z.strictObject({ width: side, height: side }), "In pixels, for a file's picture."),
    with: option(
      z.array(z.string()).check(z.maxLength(MAX_FURTHER_CLIPS)),
      'The paths of further clips, to overlay.',
    ),
    character: option(z.string(), 'The path of a character to show the motion on.'),
    offset: PAGING.offset,
    ...READING,
    ...SUBJECT_DETAILS,
  }),
  async run(input, call) {
    const { renderPng, SheetRenderer } = await import('../../app/render');
    const path = await call.locate(input.path);
    const open = async (given: string, withSkin: boolean): Promise<Source> =>
      masked(await call.open(await call.locate(given), {}, withSkin), call);
    const character =
      input.character === undefined ? undefined : targetOf(await open(input.character, !input.bones));
    const withSkin = !input.bones && !character;
    const files = await call.filesBelow(path, input);
    if (files) {
      if (input.with ?? input.size) throw new Refusal('bad-request', 'with and size are for one file.');
      const sheet = new SheetRenderer(input, { character });
      const { entries, page } = pageOf(motionsAmong(files), input, SHEET_CLIPS);
      const rows: Fields[] = [];
      for (const file of entries) {
        const row = await call.row(file, async (own) => {
          const notes = await sheet.add(masked(await own.open(file, input, withSkin), own));
          own.notes.push(...notes.map(({ message }) => message));
          return { file };
        });
        rows.push(row);
      }
      if (!sheet.isEmpty) call.image = await sheet.takePage();
      call.notes.push(...sheet.notes.map(({ message }) => message));
      return { files: rows, page };
    }

    const sources: Source[] = [masked(await call.open(path, input, withSkin), call)];
    for (const further of input.with ?? []) sources.push(await open(further, withSkin));
    const size = input.size ?? SIZES[input.frame === undefined ? 'strip' : 'pose'];
    const { bytes, notes, ...picture } = await renderPng(sources, { ...input, size }, { character });
    call.image = bytes;
    call.notes.push(...notes.map(({ message }) => message));
    return { file: path, ...picture };
  },
});
