// EMG envelopes over the cycle, under names that cannot hold a person's.
import { t } from '@vscode/l10n';
import { listed } from '../../formats/text/phrases';
import { groupBy } from '../../model/groupBy';
import { LIMB_SIDES } from '../../model/humanoid/roles';
import type { MarkerTrial } from '../../model/markerTrial';
import { sideNamed, wordsOf } from '../../model/sides';
import { type EmgChannel, emgChannels } from '../emg/emgChannels';
import { emgFaults, faultLabel, MAX_LISTED_CHANNELS } from '../emg/emgFaults';
import { emgEnvelope, USUAL_ENVELOPE_HZ } from '../emg/processEmg';
import { subjectsOf } from '../links/subjects';
import { type CycleCurve, cyclesOf, type Stride } from './cycles';

/** A label's word is kept if it is one of these, or three letters or more of its start. */
const MUSCLE_WORDS = `
  rectus femoris vastus medial medialis lateral lateralis intermedius quadriceps hamstrings biceps triceps surae brachii
  semitendinosus semimembranosus gastrocnemius soleus tibialis anterior posterior peroneus peroneal fibularis longus
  brevis gluteus gluteal maximus medius minimus adductor abductor magnus tensor fasciae latae gracilis sartorius
  iliopsoas psoas erector spinae abdominis oblique external internal deltoid trapezius pectoralis major latissimus dorsi
  flexor extensor digitorum hallucis carpi radialis ulnaris calf upper lower middle vaste interne externe ischio jumeau`
  .trim()
  .split(/\s+/);
/** Kept just in full, as their starts are those of English words or of names. */
const FRENCH_WORD =
  /^(jumeaux|jambiers?|sol[eé]aire|fessiers?|moyen|p[eé]roniers?|couturier|(ant|post)[eé]rieur)$/;
const MUSCLE_CODE = /^(ta|g[lm]|[lm]g|rf|v[lmi]|vmo|bf|st|[lm]h|p[lb]|tfl|gmax|gmed|gas[lm]|emg)$/;

/** In full, where it can stand for just one word. */
function muscleWord(word: string): string | undefined {
  if (MUSCLE_CODE.test(word)) return word.toUpperCase();
  if (MUSCLE_WORDS.includes(word) || FRENCH_WORD.test(word)) return word;
  const stem = word.length > 4 ? word.replace(/s$/, '') : word;
  const words = stem.length > 2 ? MUSCLE_WORDS.filter((known) => known.startsWith(stem)) : [];
  return words.length > 1 ? word : words.at(0);
}

/** What a label says of the muscle, without its side or any other word. Empty if it says nothing. */
function muscleName({ label, side }: EmgChannel, personal: ReadonlySet<string>): string {
  const words = wordsOf(label).flatMap((word, index, all) => {
    if (personal.has(word) || sideNamed(word)) return [];
    if (/^\d{1,2}$/.test(word)) return all[index - 1] === 'emg' ? [String(Number(word))] : [];
    // The side's letter can be run together with the muscle, as in LREC.
    return muscleWord(word) ?? (word[0] === side?.[0] ? muscleWord(word.slice(1)) : undefined) ?? [];
  });
  const muscle = words.filter((word) => !/^(EMG|\d+)$/.test(word));
  const name = (muscle.length > 0 ? muscle : words.length > 1 ? words : []).join(' ');
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** In the channels' own units, which `withoutStrides` scales to their peaks. */
export function emgCurves(
  trial: MarkerTrial,
  strides: readonly Stride[],
): { curves: CycleCurve[]; notes: string[] } {
  const { analog } = trial;
  if (analog.rate <= 2 * USUAL_ENVELOPE_HZ) return { curves: [], notes: [] };
  const people = [...subjectsOf(trial).names, ...trial.subjects.map(({ name }) => name)];
  const personal = new Set(people.flatMap(wordsOf));
  const named = emgChannels(trial).map((channel) => ({ ...channel, name: muscleName(channel, personal) }));
  const namesakes = groupBy(named, ({ name }) => name);
  const faults = emgFaults(trial);
  const unusable = { dead: [] as string[], hum: [] as string[] };

  const curves = named.flatMap((channel) => {
    const { index, side, name } = channel;
    const alike = (name && namesakes.get(name)) || [channel];
    // A muscle's two sides share a chart. Other channels of one name must not.
    const isShared = alike.some(
      (other) => other.index !== index && (!side || !other.side || other.side === side),
    );
    const title = !name ? t`Channel ${index + 1}` : isShared ? `${name} (${index + 1})` : name;
    const found = faults.get(index) ?? [];
    const fatal = (['dead', 'hum'] as const).find((fault) => found.includes(fault));
    if (fatal) {
      unusable[fatal].push(side ? `${title} (${side === 'left' ? t`Left` : t`Right`})` : title);
      return [];
    }
    const envelope = emgEnvelope(analog.read(index), analog.rate);
    const id = name ? `emg ${title}` : `emg channel ${index + 1}`;
    const label = isShared ? channel.label : alike.map((each) => each.label).join(' / ');
    const variable = { id, section: 'emg', title, label, unit: '% of peak' } as const;
    const warnings = [...found.map(faultLabel), ...(side ? [] : [t`side not stated`])];
    return (side ? [side] : LIMB_SIDES).map((foot): CycleCurve => {
      const own = strides.filter((stride) => stride.side === foot);
      return {
        variable,
        side: foot,
        basis: 'measured',
        warnings,
        cycles: cyclesOf(envelope, analog.samplesPerFrame, own),
      };
    });
  });
  const notes = [
    unusable.dead.length > 0 &&
      t`Dead EMG channels are left out: ${listed(unusable.dead, MAX_LISTED_CHANNELS)}.`,
    unusable.hum.length > 0 &&
      t`EMG that is mostly mains hum is left out: ${listed(unusable.hum, MAX_LISTED_CHANNELS)}.`,
  ];
  return { curves, notes: notes.filter((note) => note !== false) };
}
