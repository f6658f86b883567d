// How an operation asks for its parameters, whatever shows the questions.
import { t } from '@vscode/l10n';
import { toDigits } from '../model/arithmetic';
import { type Clip, frameNumberOf } from '../model/clip';
import type { Fact } from '../model/clipBase';
import type { FrameSpan } from '../model/frames';
import { isMarker } from '../model/markerTrial';
import type { Placement } from '../model/placement';
import { Refusal } from '../model/refusal';
import { sourceText } from '../model/wording';
import { POSITIVE_NUMBER, type Term } from './parameters';

/** Plain text, which can come from a file: the front end escapes it. */
export interface Choice<T> {
  readonly label: string;
  readonly description?: string;
  readonly value: T;
}

interface NamedText {
  readonly name: string;
  readonly text: string;
}

/** The files that a request names, and those beside its input. Each throws `Refusal` for one that cannot be read. */
export interface OperationFiles {
  clip(path: string): Promise<Clip>;
  text(path: string): Promise<NamedText>;
  /** The file of this name in the input's folder, if there is one. */
  textBeside(name: string): Promise<NamedText | undefined>;
}

/** A front end's questions, under the operation's title. Each rejects if the user backs out. */
export interface Prompts<C extends Clip = Clip> {
  readonly clip: C;
  /** As the viewer shows them. */
  readonly facts: Pick<Placement, 'frameRate' | 'unit' | 'up'>;
  /** The marked frames, and the indices of the selected points or of the joint at the cursor. */
  readonly selection: { readonly frames?: FrameSpan; readonly indices: readonly number[] };
  pick<T>(placeHolder: string, choices: readonly Choice<T>[]): Promise<T>;
  /** At least one. */
  pickMany<T>(placeHolder: string, choices: readonly Choice<T>[], ticked?: readonly T[]): Promise<T[]>;
  /** Asks until `term` reads the text, which starts as `value`. */
  input<T>(prompt: string, value: string, term: Term<T>): Promise<T>;
  /** Asks for a file, and gives a path that `files` reads. */
  file(title: string): Promise<string>;
  readonly files: OperationFiles;
  /** Whether a question was rejected because the user backed out of it. */
  isBackingOut(error: unknown): boolean;
}

/** Accepting the suggestion gives it back exactly, although it is shown rounded. */
export function askPositive(prompts: Prompts, prompt: string, suggestion: number): Promise<number> {
  const shown = String(toDigits(suggestion, 5));
  return prompts.input(prompt, shown, {
    expected: POSITIVE_NUMBER.expected,
    parse: (text) => (text === shown ? suggestion : POSITIVE_NUMBER.parse(text)),
  });
}

/** Asks what a fact is, unless the file states it, and then what it should become. */
export async function askChange<T>(
  prompts: Prompts,
  noun: string,
  fact: Fact<T>,
  values: readonly T[],
  nameOf: (value: T) => string,
): Promise<{ from: T; to: T }> {
  const besides = (other: T): Choice<T>[] =>
    values.map((value) => ({ label: nameOf(value), value })).filter(({ label }) => label !== nameOf(other));
  const current = { label: nameOf(fact.value), description: sourceText(fact), value: fact.value };
  const from =
    fact.source === 'stated'
      ? fact.value
      : await prompts.pick(t`The file states no ${noun}. Which does it have now?`, [
          current,
          ...besides(fact.value),
        ]);
  return { from, to: await prompts.pick(t`Change the ${noun} from ${nameOf(from)} to`, besides(from)) };
}

/** Frame numbers as the user sees them, both ends included: `10-250`. */
export function frameRangeText(
  clip: Clip,
  { start, end }: FrameSpan = { start: 0, end: clip.frameCount },
): string {
  return `${frameNumberOf(clip, start)}-${frameNumberOf(clip, end - 1)}`;
}

/** The marked frames, if there are any and the user takes them. */
export async function askMarkedFrames(prompts: Prompts): Promise<FrameSpan | undefined> {
  const { clip, selection } = prompts;
  if (!selection.frames) return undefined;
  return prompts.pick<FrameSpan | undefined>(t`In which frames`, [
    { label: t`Marked frames`, description: frameRangeText(clip, selection.frames), value: selection.frames },
    { label: t`Whole trial`, description: frameRangeText(clip), value: undefined },
  ]);
}

type Scope = { readonly points?: readonly number[] };

/** The selected markers or all of them, or one of `others`. It asks just if there is a choice. A skeleton is taken whole. */
export async function askScope<Other = never>(
  prompts: Prompts,
  placeHolder: string,
  others: readonly Choice<Other>[] = [],
): Promise<Scope | Other> {
  const { clip, selection } = prompts;
  const choices: Choice<Scope | Other>[] = [];
  if (clip.kind === 'markers') {
    const points = selection.indices.filter((index) => isMarker(clip.points[index]));
    const description = points.map((index) => clip.points[index].name).join(', ');
    if (points.length > 0) choices.push({ label: t`Selected markers`, description, value: { points } });
  }
  if (clip.kind === 'skeleton' || clip.points.some(isMarker))
    choices.push({ label: t`All markers`, value: {} });
  choices.push(...others);
  if (choices.length === 0) throw new Refusal('operation', t`The trial has no markers.`);
  return choices.length === 1 ? choices[0].value : prompts.pick(placeHolder, choices);
}
