// The form of the gait model: a list of every measurement with its value and source, where picking one changes it.
import { t } from '@vscode/l10n';
import { type GaitModel, type GaitModelOptions, gaitModels, markerMapOf } from '../../analysis/cgm/gaitModel';
import {
  hasLeg,
  type MarkerRole,
  markerName,
  markerSets,
  MEDIAL_ROLES,
  WALKING_ROLES,
} from '../../analysis/cgm/markerSet';
import {
  isOffset,
  isPossible,
  MEASUREMENT_NAMES,
  type MeasurementName,
  rangeText,
} from '../../analysis/cgm/measurements';
import { isMarker, type MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import type { Choice, Prompts } from '../prompts';
import { readMeasurementFile, readStaticTrial, readSubjectFiles } from './inputFiles';
import { sourceName } from './notes';

type Form = Prompts<MarkerTrial>;
type Options = GaitModelOptions & { readonly subjectFiles: Awaited<ReturnType<typeof readSubjectFiles>> };
/** What picking a row asks for. */
type Row = Choice<(() => Promise<Partial<Options>>) | 'compute'>;

function measurementLabel(name: MeasurementName): string {
  const labels: Partial<Record<string, string>> = {
    LegLength: t`leg length`,
    KneeWidth: t`knee width`,
    AnkleWidth: t`ankle width`,
    AsisTrocanterDistance: t`ASIS to trochanter`,
    ThighRotation: t`thigh rotation offset`,
    ShankRotation: t`shank rotation offset`,
    TibialTorsion: t`tibial torsion`,
    StaticPlantFlex: t`static plantar flexion offset`,
    StaticRotOff: t`static foot rotation offset`,
  };
  const label = labels[name.slice(1)];
  if (label) return name.startsWith('L') ? t`Left ${label}` : t`Right ${label}`;
  return name === 'MarkerDiameter' ? t`Marker diameter` : t`Distance between the ASIS`;
}

function measurementRow(
  form: Form,
  { measurements, sources }: GaitModel,
  options: Options,
  name: MeasurementName,
): Row {
  const [label, source] = [measurementLabel(name), sources[name]];
  const shown = measurements[name]?.toFixed(1).replace(/\.0$/, '') ?? '';
  const parse = (text: string): number | undefined =>
    [Number(text.replace(',', '.'))].find((value) => text.trim() !== '' && isPossible(name, value));
  return {
    label,
    description: source
      ? `${shown}${isOffset(name) ? '°' : ' mm'} · ${sourceName(source)}`
      : t`the model's default`,
    async value() {
      const value = await form.input(t`${label}, in ${rangeText(name)}`, shown, {
        expected: rangeText(name),
        parse,
      });
      return { measurements: { ...options.measurements, [name]: value } };
    },
  };
}

function roleText(role: MarkerRole): string {
  const places: Partial<Record<string, string>> = {
    ASI: t`front of the iliac crest`,
    PSI: t`back of the iliac crest`,
    THI: t`outside of the thigh`,
    KNE: t`outside of the knee`,
    TIB: t`outside of the shank`,
    ANK: t`outside of the ankle`,
    HEE: t`heel`,
    TOE: t`second metatarsal head`,
    KNM: t`inside of the knee, optional`,
    MED: t`inside of the ankle, optional`,
  };
  return places[role.slice(1)] ?? t`sacrum, in place of LPSI and RPSI`;
}

async function askMarker(form: Form, options: Options): Promise<Partial<Options>> {
  const { clip } = form;
  const sets = markerSets(clip, markerMapOf(clip, options.markers));
  const set = sets.find(({ subject }) => subject === options.subject) ?? sets.find(hasLeg) ?? sets[0];
  const role = await form.pick(
    t`Which marker to map. The other side follows, where its name allows`,
    [...WALKING_ROLES, ...MEDIAL_ROLES].map((value) => ({
      label: `${value}: ${markerName(clip, set, value) ?? t`not found`}`,
      description: roleText(value),
      value,
    })),
  );
  const names = clip.points.filter(isMarker).map(({ name }) => name);
  const local = names
    .filter((name) => name.startsWith(set.prefix))
    .map((name) => name.slice(set.prefix.length));
  const name = await form.pick(
    `${role}: ${roleText(role)}`,
    local.filter(Boolean).map((value) => ({ label: value, value })),
  );
  return { markers: { ...options.markers, [role]: name } };
}

async function askStatic(form: Form): Promise<Partial<Options>> {
  const pose = await readStaticTrial(await form.file(t`The subject's static trial`), form.files);
  const heelsRaised = await form.pick(t`How the subject stands in it`, [
    { label: t`Feet flat`, value: false },
    { label: t`Heels raised`, description: t`Heel and toe markers give the sole's line`, value: true },
  ]);
  return { static: pose, heelsRaised };
}

function rowsOf(form: Form, options: Options, model: GaitModel | undefined): Row[] {
  const markers: Row = {
    label: t`Markers…`,
    description: t`Map another lab's names`,
    value: () => askMarker(form, options),
  };
  if (!model) return [markers];
  const isEstimated = Object.values(model.sources).includes('estimated');
  const readFile = async (): Promise<Partial<Options>> => {
    const found = await readMeasurementFile(await form.file(t`The subject's .mp file`), form.files);
    return { measurements: { ...options.measurements, ...found } };
  };
  return [
    {
      label: t`Compute`,
      description: isEstimated ? t`The angles will be labelled estimated` : undefined,
      value: 'compute',
    },
    { label: t`Static trial…`, description: options.static && t`chosen`, value: () => askStatic(form) },
    { label: t`Measurements from an .mp file…`, value: readFile },
    markers,
    ...MEASUREMENT_NAMES.map((name) => measurementRow(form, model, options, name)),
  ];
}

export async function askForModel(form: Form): Promise<Options> {
  const { clip, facts } = form;
  const sets = markerSets(clip, markerMapOf(clip));
  if (sets.length === 0) throw new Refusal('operation', t`The trial has no markers.`);
  const subjects = sets
    .filter(hasLeg)
    .map(({ subject }) => ({ label: subject || t`(unnamed)`, value: subject }));
  const subject = subjects.length > 1 ? await form.pick(t`Whose angles`, subjects) : undefined;
  let options: Options = { subject, subjectFiles: await readSubjectFiles(clip, form.files) };
  let model: GaitModel | undefined;
  let refusal: string | undefined;

  // A refused answer is dropped, and its reason becomes the list's placeholder, so that earlier answers are not lost.
  const take = async (answer: () => Promise<Partial<Options>>): Promise<void> => {
    try {
      const next = { ...options, ...(await answer()) };
      if (!model) options = next;
      [model] = gaitModels(clip, { unit: facts.unit.value, up: facts.up.value }, next);
      [options, refusal] = [next, undefined];
    } catch (error) {
      if (error instanceof Refusal) refusal = error.message;
      else if (!form.isBackingOut(error)) throw error;
    }
  };
  await take(async () => ({}));
  for (;;) {
    const picked = await form.pick(refusal ?? t`Pick a value to change it`, rowsOf(form, options, model));
    if (picked === 'compute') return options;
    await take(picked);
  }
}
