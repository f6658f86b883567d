// Which analog channels are EMG. No format says so, but their names do.
import type { AnalogChannel } from '../../model/clipBase';
import { LIMB_SIDES, type LimbSide } from '../../model/humanoid/roles';
import type { MarkerTrial } from '../../model/markerTrial';
import { sideNamed } from '../../model/sides';
import { TrialParameters } from '../trialParameters';

export interface EmgChannel {
  /** Into the trial's analog channels. */
  readonly index: number;
  /** The muscle where the file names one, and otherwise the channel. */
  readonly label: string;
  readonly side?: LimbSide;
}

const VOLTS = /^([mµμu\ufffd]|milli|micro)?v(olts?)?\.?$|^%?$/i;
/** An EMG system's other sensors, and what labs plug into its spare inputs. */
const OTHER_SIGNAL =
  /acc(el|[^a-z]|[xyz]?$)|gyro|mag(net|[^a-z]|[xyz]\d*$)|switch|fsw|sync|trigger|event|not used|unused|force|plate|angle|gonio|torque/i;
const MUSCLE =
  /rect|vast|quad|hams|biceps|triceps|semi[mt]|gast|soleus|tibialis|tib.?(ant|post)|ant.?tib|peron|fibularis|glut|adduct|abduct|tensor|gracilis|sartorius|psoas|erector|oblique|delt|trapez|pector|latiss|spinat|flexor|extensor|brachi|calf|ischio|jumeau|jambier|sol[eé]aire|fessier|péron|couturier/i;
/** The usual abbreviations, with a side's letter or without. */
const MUSCLE_CODE =
  /^[lr]?(ta|tib|sol|gas[lm]?|g[lm]|[lm]g|rf|rec|v[lmi]|vmo|vas|bf|bic|st|ham|pl|per|tfl|gmax|gmed|glu|add|jum)$/i;

const wordsIn = (text: string): string[] => text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
const namesMuscle = (text: string): boolean =>
  MUSCLE.test(text) || wordsIn(text).some((word) => MUSCLE_CODE.test(word));

function isEmg({ name, description, unit }: AnalogChannel): boolean {
  const texts = [name, description];
  if (!VOLTS.test(unit) || texts.some((text) => OTHER_SIGNAL.test(text))) return false;
  return texts.some((text) => /emg/i.test(text) || namesMuscle(text));
}

function sideIn(text: string): EmgChannel['side'] {
  // In `LREC` the first letter is the side, and in `RF` it is not.
  const words = wordsIn(text).map((word) =>
    /^[lr]/i.test(word) && word.length > 2 && MUSCLE_CODE.test(word) && MUSCLE_CODE.test(word.slice(1))
      ? word[0]
      : word,
  );
  return LIMB_SIDES.find((side) => words.some((word) => sideNamed(word) === side));
}

export function plateChannels({ forcePlates }: MarkerTrial): Set<number> {
  return new Set(forcePlates.flatMap(({ channels }) => channels));
}

/** The channels in volts that are named for EMG or for a muscle, and are no force plate's. */
export function emgChannels(trial: MarkerTrial): EmgChannel[] {
  const ofPlates = plateChannels(trial);
  const found = [...trial.analog.channels.entries()].filter(
    ([index, each]) => !ofPlates.has(index) && isEmg(each),
  );
  if (found.length === 0) return [];
  // Motion Lab Systems' programs keep the sides apart from the names.
  const storedSides = new TrialParameters(trial.c3dHead).values('EMG:SIDE').map(String);
  return found.map(([index, { name, description }]) => ({
    index,
    label:
      MUSCLE.test(description) && !MUSCLE.test(name) ? description : name.replace(/^Voltage\.(?=\D)/, ''),
    side: sideIn(name) ?? sideIn(description) ?? sideIn(storedSides[index] ?? ''),
  }));
}
