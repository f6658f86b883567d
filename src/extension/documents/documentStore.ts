import * as vscode from 'vscode';
import type { Format } from '../../core/formats/format';
import type { Lines } from '../../core/formats/text/textModel';
import { type PartialParse, partialParseAt } from '../../core/language/partialParse';
import { foldChanges, readSteps, roughLengthOf } from '../../core/language/slicedRead';
import type { FrameSpan } from '../../core/model/frames';
import { runSliced, type Steps } from '../../core/model/slices';
import { logFailure } from '../log';
import { preparePlacement } from './clipPlacements';
import { awaitsLanguage, languageFormatOf, loadLanguage, setLanguageByContent } from './languages';
import { documentLines, hostSlicer, type MotionDocument, type MotionDocumentChange } from './motionDocument';
import type { SkeletonPairings } from './skeletonPairings';
import { fileNameOf } from './uris';

/** A shorter text is read too soon for a partial parse to be seen. */
const MIN_PARTLY_PARSED_CHARACTERS = 1_000_000;
/** `applyEdit` cannot pause, so a larger edit gets a fresh read, which can. */
const MAX_PATCHED_LINES = 2000;

interface Entry {
  readonly document: vscode.TextDocument;
  readonly format: Format;
  readonly lines: Lines;
  /** The newest version that has been read, or is being read. */
  version: number;
  /** Absent while a read is under way, and after one has failed. */
  motion?: MotionDocument;
  reading?: Promise<void>;
  /** The read waits for this, so that the first pose does not queue behind its slices. */
  partialParsing?: Promise<unknown>;
  /** Rises to cancel the read under way. */
  generation: number;
}

/** Keeps one model for each open mocap document, in step with its text. */
export class DocumentStore implements vscode.Disposable {
  private readonly entries = new Map<vscode.TextDocument, Entry>();
  private readonly changes = new vscode.EventEmitter<MotionDocumentChange>();
  private readonly subscriptions: vscode.Disposable;
  /** Fires after every read: on opening, after an edit, and when a motion's skeleton file changes. */
  readonly onDidChange = this.changes.event;

  constructor(private readonly pairings: SkeletonPairings) {
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      vscode.workspace.onDidOpenTextDocument((document) => this.open(document)),
      vscode.workspace.onDidChangeTextDocument((event) => this.edit(event)),
      vscode.workspace.onDidCloseTextDocument((document) => this.close(document)),
      pairings.onDidChange((document) => {
        const entry = this.entries.get(document);
        if (entry) this.startRead(entry);
      }),
    );
    for (const document of vscode.workspace.textDocuments) this.open(document);
  }

  /** The model of the document's current text. Undefined for another language, or once it is closed. */
  async get(document: vscode.TextDocument): Promise<MotionDocument | undefined> {
    if (awaitsLanguage(document)) await setLanguageByContent(document);
    const entry = this.entries.get(document);
    while (entry?.reading) await entry.reading;
    return entry?.motion;
  }

  /** As `get`, for answering the editor: undefined too if the text changes meanwhile, as it then asks again. */
  async unchanged(document: vscode.TextDocument): Promise<MotionDocument | undefined> {
    const { version } = document;
    const motion = await this.get(document);
    return motion?.version === version ? motion : undefined;
  }

  /** The frames at a line, at once, while a long text is still being read. Otherwise `get` is as quick. */
  async partialParse(document: vscode.TextDocument, line: number): Promise<PartialParse | undefined> {
    if (awaitsLanguage(document)) await setLanguageByContent(document);
    const entry = this.entries.get(document);
    if (!entry?.reading || roughLengthOf(entry.lines) < MIN_PARTLY_PARSED_CHARACTERS) return undefined;
    const { format, lines, reading } = entry;
    const pairing = format.sidecar ? await this.pairings.of(document) : undefined;
    if (format.sidecar && !pairing) return undefined;
    const options = { fileName: fileNameOf(document.uri), skeletonClip: pairing?.clip };
    const language = await loadLanguage(format);
    const partialParse = runSliced(
      placed(partialParseAt(language, options, lines, line)),
      hostSlicer(() => entry.reading === reading, { startsAtOnce: true }),
    );
    entry.partialParsing = Promise.allSettled([partialParse]);
    return partialParse;
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const document of this.entries.keys()) this.close(document);
  }

  /** A change of language arrives as a close and an open. */
  private open(document: vscode.TextDocument): void {
    const format = languageFormatOf(document);
    if (!format) return;
    const lines = documentLines(document);
    const entry: Entry = { document, format, lines, version: document.version, generation: 0 };
    this.entries.set(document, entry);
    this.startRead(entry);
  }

  private close(document: vscode.TextDocument): void {
    const entry = this.entries.get(document);
    if (!entry) return;
    entry.generation++;
    entry.motion = entry.reading = undefined;
    this.entries.delete(document);
    this.pairings.release(document);
  }

  private edit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const entry = this.entries.get(document);
    // The event also fires when just the dirty flag changes.
    if (!entry || entry.version === document.version) return;
    const { motion } = entry;
    const changed = motion && patch(motion, contentChanges);
    if (!changed) return this.startRead(entry);
    entry.version = document.version;
    entry.motion = { ...motion, version: entry.version };
    this.changes.fire({ motion: entry.motion, changed });
  }

  private startRead(entry: Entry): void {
    const generation = ++entry.generation;
    const isWanted = (): boolean => entry.generation === generation;
    entry.version = entry.document.version;
    entry.motion = undefined;
    entry.reading = this.read(entry, isWanted)
      .catch((error: unknown) => {
        if (isWanted()) logFailure(`Reading ${entry.document.uri.toString(true)}`, error);
        return undefined;
      })
      .then((motion) => {
        if (!isWanted()) return;
        entry.reading = undefined;
        entry.motion = motion;
        if (motion) this.changes.fire({ motion });
      });
  }

  private async read(entry: Entry, isWanted: () => boolean): Promise<MotionDocument | undefined> {
    const { document, format, lines, version } = entry;
    const pairing = format.sidecar ? await this.pairings.of(document) : undefined;
    const language = await loadLanguage(format);
    if (!isWanted()) return undefined;
    const reader = language.createReader({
      fileName: fileNameOf(document.uri),
      skeletonClip: pairing?.clip,
      sizeHint: roughLengthOf(lines),
    });
    const mayContinue = hostSlicer(isWanted);
    const model = await runSliced(readSteps(reader, lines), async () => {
      await mayContinue();
      await entry.partialParsing;
      return isWanted();
    });
    if (model) await runSliced(preparePlacement(model.clip), mayContinue);
    return model && { document, version, lines, format, language, model, skeletonUri: pairing?.uri };
  }
}

function* placed(partialParsing: Steps<PartialParse | undefined>): Steps<PartialParse | undefined> {
  const partialParse = yield* partialParsing;
  if (partialParse) yield* preparePlacement(partialParse.clip);
  return partialParse;
}

/** Undefined if the changes need a fresh read. */
function patch(
  { model, lines }: MotionDocument,
  changes: readonly vscode.TextDocumentContentChangeEvent[],
): FrameSpan | undefined {
  const edit = foldChanges(changes);
  if (!edit || edit.inserted > MAX_PATCHED_LINES) return undefined;
  try {
    return model.applyEdit?.(edit, lines);
  } catch (error) {
    logFailure('Applying an edit', error);
    return undefined;
  }
}
