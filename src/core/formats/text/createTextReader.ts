import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../../model/clip';
import { EditableModel, type ReadText } from './editableModel';
import { type Finding, Findings } from './findings';
import { FrameTable } from './frameTable';
import type { FrameScanner, HeaderReader } from './grammar';
import { LimitExceeded, LimitGuard, TEXT_LIMITS } from './limits';
import { LineSplitter } from './lineSplitter';
import type { ReadOptions, TextModel, TextReader } from './textModel';

/** Scanners copy the text that they are given, and a copy of this size stays in the processor's cache. */
const CHUNK_CHARACTERS = 1 << 16;

/** The header object's GUID begins 30 26 B2 75 8E 66 CF 11; the bytes above 7F decode as anything. */
const WINDOWS_MEDIA = /^0&.u.f/s;

function describeBinary(text: string): string {
  return WINDOWS_MEDIA.test(text)
    ? t`Found a Windows Media (Advanced Systems Format) video or sound; expected motion capture text.`
    : t`Found zero bytes; expected text. If this is UTF-16, name that with the setting "files.encoding", or with --encoding on the command line.`;
}

type MotionSection = Omit<ReadText, 'headerFindings' | 'frameFindings'> & { readonly scanner: FrameScanner };

class ChunkReader implements TextReader {
  charactersRead = 0;
  readonly charactersExpected: number;
  private line = 0;
  private body: MotionSection | undefined;
  private stop: Finding | undefined;
  private readonly guard = new LimitGuard((message) => this.stopWith('limit-exceeded', message));
  private readonly headerFindings = new Findings();
  private readonly frameFindings = new Findings();
  private readonly splitter = new LineSplitter(
    (text, start, end) => this.readLine(text, start, end),
    (text, start) => this.readRun(text, start),
  );

  constructor(
    private readonly header: HeaderReader,
    private readonly options: ReadOptions,
  ) {
    this.charactersExpected = options.sizeHint ?? 0;
  }

  push(chunk: string): void {
    this.guard.run(() => {
      for (let start = 0; start < chunk.length; start += CHUNK_CHARACTERS)
        this.splitter.push(chunk.slice(start, start + CHUNK_CHARACTERS));
    });
  }

  peek(): SkeletonClip | undefined {
    const { body } = this;
    if (!body || body.table.count < 2) return undefined;
    // The last frame may still lack lines.
    body.table.count--;
    const { clip } = new EditableModel({ ...body, headerFindings: [], frameFindings: [] });
    body.table.count++;
    return clip;
  }

  finish(): TextModel {
    this.guard.run(() => this.splitter.finish());
    const isHeaderCut = this.stop !== undefined && !this.body;
    const body = this.body ?? this.endHeader(Infinity, Infinity);
    body.scanner.finish();
    return new EditableModel({
      ...body,
      headerFindings: isHeaderCut ? [] : this.headerFindings.all,
      frameFindings: this.frameFindings.all,
      stop: this.stop,
    });
  }

  private readLine(text: string, start: number, end: number): void {
    if (this.stop) return;
    this.charactersRead += end - start + 1;
    if (this.body) this.body.scanner.scanLine(text, start, end, this.line);
    else this.readHeaderLine(text.slice(start, end));
    this.line++;
  }

  private readRun(text: string, start: number): number {
    const run = this.body?.scanner.scanRun?.(text, start, this.line);
    if (!run) return start;
    this.line += run.lineCount;
    this.charactersRead += run.characterCount;
    return run.end;
  }

  private readHeaderLine(text: string): void {
    const { line } = this;
    // Zeros that merely pad a line's end leave it text.
    if (/\0[^\0]/.test(text) || (line === 0 && WINDOWS_MEDIA.test(text))) {
      this.stopWith('not-text', describeBinary(text));
      return;
    }
    if (this.charactersRead > TEXT_LIMITS.headerCharacters) {
      throw new LimitExceeded(TEXT_LIMITS.headerCharacters, t`characters before the first frame`);
    }
    if (line >= TEXT_LIMITS.headerLines)
      throw new LimitExceeded(TEXT_LIMITS.headerLines, t`lines before the first frame`);
    const step = this.header.readLine(text, line);
    if (step === 'last') this.body = this.endHeader(line, line + 1);
    if (step === 'past')
      (this.body = this.endHeader(line, line)).scanner.scanLine(text, 0, text.length, line);
  }

  private endHeader(decidingLine: number, firstFrameLine: number): MotionSection {
    const layout = this.header.finish(this.headerFindings);
    const table = new FrameTable(layout.skeleton.columnCount, this.options.precision ?? 'single', this);
    const scanner = layout.createScanner(table, this.frameFindings);
    return { layout, table, scanner, decidingLine, firstFrameLine };
  }

  private stopWith(code: Finding['code'], message: string): void {
    this.guard.hasStopped = true;
    this.stop ??= { code, line: this.line, start: 0, end: 0, message, cause: '' };
  }
}

/** A reader for any format that is a header followed by frames. */
export function createTextReader(header: HeaderReader, options: ReadOptions = {}): TextReader {
  return new ChunkReader(header, options);
}
