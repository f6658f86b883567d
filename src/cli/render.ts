import { readFile } from 'node:fs/promises';
import { basename, extname, relative } from 'node:path';
import { type Command, Option } from 'commander';
import { countOf, problemsWithSidecar } from '../app/check';
import { GroupedNotes } from '../app/notes';
import { type OpenedFile, type Opener, requireEvenClip, type Source } from '../app/open';
import { type RenderContext, renderMovie, renderPng, SheetRenderer } from '../app/render';
import { targetOf } from '../app/retarget';
import { extensionOf, extensionsOf, isSidecar, READABLE, readerFor } from '../core/formats';
import { counted } from '../core/formats/text/phrases';
import { isRefusal, Refusal } from '../core/model/refusal';
import { FRAME_RANGE, type Term } from '../core/operations/parameters';
import { LIMITS, type RenderOptions, THEMES, VIEW_NAMES } from '../core/render/options';
import { gifOf } from '../core/render/render';
import { isFolder } from '../platform/nodeFiles';
import { reasonOf } from '../platform/reasonOf';
import { CommandError, EXIT, usageError } from './exit';
import { createOpener, foldersDownTo, itemNote, printErrors, scanPaths } from './inputs';
import {
  factOptions,
  noteWithFlag,
  numberWithin,
  type ReadFlags,
  readOptions,
  termOption,
  wholeWithin,
} from './options';
import { checkOutput, refuseToReplace, writeChunks } from './outputs';
import { printNotes, showProgress } from './terminal';
import { hasInput } from './unusedFlags';

interface RenderFlags extends ReadFlags, RenderOptions {
  readonly with?: readonly string[];
  readonly character?: string;
  readonly font?: string;
  readonly allItems?: boolean;
  readonly force?: boolean;
}

const EXTENSIONS = ['.png', '.gif', '.mp4'];

const SIZE: Term<RenderOptions['size']> = {
  expected: `a width and a height such as 640x480, each from ${LIMITS.minSide} to ${LIMITS.maxSide}`,
  parse(text) {
    const sides = text.split(/[x×]/i).map(wholeWithin(LIMITS.minSide, LIMITS.maxSide).parse);
    const [width, height] = sides;
    return width && height && sides.length === 2 ? { width, height } : undefined;
  },
};

/** One run: it keeps track of the files that the pictures come from. */
class Job {
  /** No output is more readable than these. */
  readonly sources = new Set<string>();
  private hasErrors = false;

  constructor(readonly flags: RenderFlags) {}

  /** Prints the file's errors. Throws if it gave no clip. */
  async open(opener: Opener<string>, file: string, item?: number): Promise<OpenedFile<string> & Source> {
    const opened = await opener.open(file, { item });
    if (!item) printErrors(opened);
    this.sources.add(file);
    this.hasErrors ||= countOf(problemsWithSidecar(opened), 'error') > 0;
    if (!opened.clip) throw new CommandError(`nothing in ${file} could be read`);
    return requireEvenClip(opened);
  }

  async context(): Promise<RenderContext> {
    const { character, font, encoding, bones } = this.flags;
    const fontFile =
      font === undefined
        ? undefined
        : await readFile(font).catch((error: unknown) => {
            throw usageError(`cannot read ${font}: ${reasonOf(error)}`);
          });
    const opened = character && (await this.open(await createOpener({ encoding }, !bones), character));
    return {
      character: opened ? targetOf(opened) : undefined,
      findFont: async (characters) =>
        fontFile ?? (await import('../platform/systemFonts')).findSystemFont(characters),
    };
  }

  async write(output: string, chunks: Iterable<Uint8Array>): Promise<void> {
    await checkOutput(output, this.flags);
    for (const input of this.sources) await refuseToReplace(input, output);
    await writeChunks(output, chunks, { force: this.flags.force, sources: [...this.sources] });
  }

  finish(notes: readonly string[]): void {
    printNotes([...new Set(notes)].map((line) => `mocap: ${line}`));
    if (this.hasErrors) throw new CommandError('drew what could be read; the input has errors');
  }
}

function* withProgress<Frame>(frames: Iterable<Frame>, count: number): Generator<Frame> {
  let done = 0;
  for (const frame of frames) {
    if (done++ % 20 === 0) showProgress(`Drawing frame ${done} of ${count}`);
    yield frame;
  }
}

async function renderClips(job: Job, input: string, output: string): Promise<void> {
  const { flags } = job;
  const context = await job.context();
  const withSkin = !flags.bones && !context.character;
  // The flags for reading speak of the input. Of further clips, just the encoding and the skeleton are taken to be the same.
  const { encoding, skeleton } = flags;
  const [first, further] = await Promise.all(
    [flags, { encoding, skeleton }].map((each) => createOpener(each, withSkin)),
  );
  const opened = [await job.open(first, input)];
  for (const file of flags.with ?? []) opened.push(await job.open(further, file));
  const areNamesShared = new Set(opened.map(({ name }) => name)).size < opened.length;
  const sources = opened.map((each) => (areNamesShared ? { ...each, name: each.file } : each));
  const { item } = sources[0].clip;
  const lines = item && flags.item === undefined ? [itemNote(input, item.count)] : [];

  if (extensionOf(output) === '.png') {
    const { bytes, notes } = await renderPng(sources, flags, context);
    await job.write(output, [bytes]);
    return job.finish([...lines, ...notes.map(noteWithFlag)]);
  }
  const { movie, notes } = await renderMovie(sources, flags, context);
  const shown: typeof movie = {
    ...movie,
    frames: (isWanted) =>
      isWanted ? movie.frames(isWanted) : withProgress(movie.frames(), movie.frameCount),
  };
  const isGif = extensionOf(output) === '.gif';
  await job.write(output, isGif ? gifOf(shown) : await (await import('../platform/ffmpeg')).mp4Of(shown));
  job.finish([...lines, ...notes.map(noteWithFlag)]);
}

/** For a folder, or all of a file's items. Further pages are numbered from 2. */
async function renderSheets(job: Job, input: string, output: string): Promise<void> {
  const { flags } = job;
  if (extensionOf(output) !== '.png') throw usageError('a contact sheet is a .png; a movie is of one clip');
  if (flags.with || flags.sideBySide)
    throw usageError('--with and --side-by-side have no effect on a contact sheet');
  const pages: string[] = [];
  const context = await job.context();
  const sheets = new SheetRenderer(flags, context);
  const writePage = async (): Promise<void> => {
    const extension = extname(output);
    const page =
      pages.length > 0 ? `${output.slice(0, -extension.length)}-${pages.length + 1}${extension}` : output;
    pages.push(page);
    await job.write(page, [await sheets.takePage()]);
    job.sources.clear();
    if (flags.character) job.sources.add(flags.character);
  };
  const opener = await createOpener(flags, !flags.bones && !context.character);
  const scanned = await scanPaths([input], flags);
  // A skeleton is seen in the motions that it serves.
  const motions = scanned.filter(({ file }) => !isSidecar(readerFor(file)));
  const found = motions.length > 0 ? motions : scanned;
  const grouped = new GroupedNotes();
  let [drawnCount, leftOutCount] = [0, 0];
  for (const [index, { file }] of found.entries()) {
    showProgress(`Drawing file ${index + 1} of ${found.length}`);
    for (let item = 0, itemCount = 1; item < itemCount; item++) {
      try {
        const opened = await job.open(opener, file, item || undefined);
        if (flags.item === undefined) itemCount = opened.clip.item?.count ?? 1;
        const notes = await sheets.add({ ...opened, name: relative(input, file) || basename(file) });
        for (const note of notes) grouped.add(file, noteWithFlag(note));
        // Files are often kept private by their folder's mode alone.
        if (file !== input) for (const folder of foldersDownTo(file, input)) job.sources.add(folder);
        drawnCount++;
      } catch (error) {
        leftOutCount++;
        // A file of forces or EMG alone has no figure, and no fault.
        if (!(isRefusal(error, 'no-clip') && error.data.name)) process.exitCode = EXIT.failure;
        printNotes([`mocap: left out ${file}: ${reasonOf(error)}`]);
      }
      if (sheets.isFull) await writePage();
    }
  }
  if (!sheets.isEmpty) await writePage();
  if (drawnCount === 0) throw new CommandError(`found no motion to draw in ${input}`);
  const where = pages.length > 1 ? `${pages[0]} to ${pages.at(-1)}` : output;
  const summary = `drew ${counted(drawnCount, 'clip')} on ${where}, left out ${leftOutCount}`;
  job.finish([...grouped.lines(), ...sheets.notes.map(noteWithFlag), summary]);
}

/** The flags that `checkOptions` cannot judge, as they depend on the inputs. */
async function refuseIdleFlags(
  input: string,
  output: string,
  flags: RenderFlags,
  isSheet: boolean,
): Promise<void> {
  const { bones, character, font, labels, rate, skeleton, with: further = [] } = flags;
  if (font !== undefined && !labels && !isSheet && further.length === 0)
    throw usageError('--font has no effect without --labels, --with or a contact sheet');
  // The rate pairs the frames of two clips, and finds the contacts at which a character's feet are planted.
  if (rate !== undefined && extensionOf(output) === '.png' && character === undefined && further.length === 0)
    throw usageError('--rate has no effect on a .png without --with or --character');
  const drawn = character === undefined ? [input, ...further] : [character];
  if (
    bones &&
    !(await hasInput(drawn, ({ stores }) => stores.skin ?? (stores.bodyParameters && skeleton !== undefined)))
  )
    throw usageError(`--bones needs meshes to replace, and there are none in ${drawn.join(', ')}`);
}

async function render(input: string, output: string, given: RenderFlags): Promise<void> {
  if (!EXTENSIONS.includes(extensionOf(output)))
    throw usageError(
      `cannot tell how to write ${output}: expected a name that ends in ${EXTENSIONS.join(', ')}`,
    );
  // Commander sets `follow` whether or not --no-follow is there.
  const job = new Job({ ...given, follow: given.follow ? undefined : false });
  const isMany = given.allItems || (await isFolder(input));
  await refuseIdleFlags(input, output, given, isMany);
  await checkOutput(output, given);
  await (isMany ? renderSheets : renderClips)(job, input, output).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    const { option, name } = error.data;
    if (name) throw new CommandError(`cannot draw ${String(name)}: ${error.message}`);
    const flag = option === 'follow' ? '--no-follow' : `--${String(option)}`;
    const message = option ? error.message.replace(String(option), flag) : error.message;
    throw error.code === 'bad-request' ? usageError(message) : error;
  });
}

const EXAMPLES = `
Examples:
  mocap render walk.bvh walk.png
  mocap render trial.c3d trial.png --frame 20 --view side --labels
  mocap render walk.bvh walk.gif --frames 0:30 --size 320x240
  mocap render captures/ sheet.png`;

export function addRender(program: Command): void {
  const command = program
    .command('render')
    .description('draw a clip as a strip of poses, one pose or a movie, or a folder as a contact sheet')
    .argument('<in>', `a file that ends in ${extensionsOf(READABLE).join(', ')}, or a folder`)
    .argument('<out>', 'a file that ends in .png, .gif or, with FFmpeg on PATH, .mp4')
    .addHelpText('after', EXAMPLES)
    .action(render);
  const another = (file: string, files: string[] = []): string[] => [...files, file];
  const options = [
    termOption('--frames <A:B>', 'the frames from index A up to B, which is left out', FRAME_RANGE),
    termOption('--frame <n>', 'draw one pose, at this index from 0', wholeWithin(0, 2 ** 31 - 1)),
    termOption(
      '--poses <n>',
      'how many poses a strip has (default: as many as fit)',
      wholeWithin(2, LIMITS.poses),
    ),
    termOption(
      '--size <WxH>',
      'in pixels; on a sheet, of each clip (default: 2100x700 for a strip, 960x960 for a pose, 640x480 for a movie)',
      SIZE,
    ),
    new Option('--view <name>', "the side of the figure to see; side is the figure's right").choices(
      VIEW_NAMES,
    ),
    new Option('--orthographic', 'draw without perspective'),
    new Option('--no-follow', "keep a movie's camera still, with the whole path in view"),
    termOption('--fps <n>', "a movie's frames a second (default: at most 30)", numberWithin(1, LIMITS.fps)),
    new Option('--labels', 'name the joints or markers'),
    new Option('--character <file>', 'show the motion on this character'),
    new Option('--bones', "draw a character's bones in place of its meshes"),
    new Option('--with <file>', 'overlay another clip; repeat it for more').argParser(another),
    new Option('--side-by-side', 'stand those clips beside the first; in a strip, below it'),
    new Option('--transparent', "leave out a PNG's background, floor and shadow"),
    new Option('--theme <name>', 'the colours (default: light)').choices(THEMES),
    new Option(
      '--font <file>',
      'a font for scripts other than Latin, Greek and Cyrillic (default: a system font)',
    ),
    new Option('--all-items', "draw a contact sheet of a file's clips").conflicts('item'),
    new Option('--force', 'replace an existing output'),
    ...readOptions(),
    ...factOptions(),
  ];
  for (const option of options) command.addOption(option);
}
