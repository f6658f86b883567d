import type * as z from 'zod/mini';
import type { Stores } from '../formats/format';
import type { Change, FactName } from '../model/change';
import type { Clip } from '../model/clip';
import type { LengthUnit, UpAxis } from '../model/clipBase';
import type { Term } from './parameters';
import type { OperationFiles, Prompts } from './prompts';

/** A flag of `mocap convert`. Other flags are named without their dashes: `filter-analog`. */
export interface Flag {
  /** Such as `--fps <n>`. */
  readonly usage: string;
  readonly help: string;
  /** Reads the flag's value. Without it a value stays text. */
  readonly term?: Term<unknown>;
  /** It may be given several times, and its values make a list. */
  readonly repeats?: boolean;
  readonly conflicts?: string;
  /** It has no effect without one of these. */
  readonly needs?: readonly string[];
  /** It leaves no trace in an output that stores none of these. */
  readonly showsIn?: readonly (keyof Stores)[];
  /** The facts that it rests on, so that stating one has an effect. */
  readonly uses?: readonly FactName[];
  /** It has no effect on a skeleton without frames. */
  readonly needsMotion?: true;
}

/**
 * The clip's facts. One that is unknown is guessed from the whole input, as a short crop can mislead a guess, and the
 * change then notes it.
 */
export interface OperationContext {
  frameRate(): number;
  unit(): LengthUnit;
  up(): UpAxis;
}

type ClipOf<Kind extends Clip['kind']> = Extract<Clip, { kind: Kind }>;

/** All that the flags, the editor's command, the library's function and the reference need of an operation. */
export interface Operation<
  Id extends string = string,
  Params extends z.ZodMiniObject = z.ZodMiniObject,
  Kind extends Clip['kind'] = Clip['kind'],
> {
  /** A request's `kind`. */
  readonly id: Id;
  /** The editor's command, if it has one. */
  readonly command?: `mocap.${string}`;
  /** The command's title, which ends in "…" if it asks. A function, as translations are loaded after modules. */
  title(): string;
  /** A few words beside the title. */
  description(): string;
  /** The entry in the reference, as English Markdown. */
  readonly reference: string;
  readonly accepts: readonly Kind[];
  /** The editor shows its result beside the clip, and asks before it applies. It must leave the facts as they are. */
  readonly isPreviewed?: true;
  /** The fact that it changes, so that what the user stated or we guessed of it is no longer true. */
  readonly sets?: FactName;
  /** The fields of a request, and of the command's argument. */
  readonly params: Params;
  readonly flags: readonly Flag[];
  /**
   * Given all of the command line's flags, in camel case: the parameters of each run, or something falsy for none.
   * Absent: it runs once, without parameters, if its flag is given.
   */
  fromFlags?(flags: object): readonly (z.input<Params> | false | undefined)[];
  /** Asks for the parameters. Absent if there is nothing to ask. */
  ask?(prompts: Prompts<ClipOf<Kind>>): Promise<z.input<Params>>;
  /** Gives the parameters with what their files hold in place of the paths, as `apply` reads nothing. */
  readFiles?(clip: ClipOf<Kind>, params: z.output<Params>, files: OperationFiles): Promise<z.input<Params>>;
  /** Throws `Refusal` if it cannot apply. */
  apply(clip: ClipOf<Kind>, params: z.output<Params>, context: OperationContext): Change;
}

export const ANY_CLIP = ['skeleton', 'markers'] as const;

/** Infers a definition's types. The result is typed for any clip, as its callers go by `accepts`. */
export function defineOperation<Id extends string, Params extends z.ZodMiniObject, Kind extends Clip['kind']>(
  operation: Operation<Id, Params, Kind>,
): Operation<Id, Params> & { readonly accepts: readonly Kind[] } {
  return operation as unknown as Operation<Id, Params> & { readonly accepts: readonly Kind[] };
}
