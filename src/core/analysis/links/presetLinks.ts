import { type Link, linkOf } from './linkEdits';

export interface MarkerSet {
  readonly name: string;
  /** For a set whose other labels are plain words: the trial must have one of these. */
  readonly distinctiveLabels?: readonly string[];
  /**
   * Each chain links its landmarks in turn. `*` stands for L and then R; of `A|B` the first that the trial has
   * counts; a missing landmark breaks the chain, unless it ends in `?`. Labels are compared by their letters
   * and digits alone.
   */
  readonly chains: readonly string[];
}

const VICON_UPPER_BODY = [
  'LFHD RFHD RBHD LBHD LFHD',
  '*BHD C7 *SHO CLAV STRN',
  'C7 T10',
  'C7 RBAK|RBAC T10',
  '*SHO *ELB *WRA *FIN *WRB *WRA',
  '*SHO *UPA *ELB *FRM|*FRA? *WRB',
];

// Helen Hayes landmarks that several chains share.
const TOP = 'TOPHEAD|HEADTOP|THEA';
const REAR = 'REARHEAD|HEADREAR|RHEA';
const KNEE = '*KNEE|*KNEELATERAL|*KNE';
const ANKLE = '*ANKLE|*ANKLELATERAL|*ANK';

export const MARKER_SETS: readonly MarkerSet[] = [
  {
    name: 'Plug-in Gait',
    chains: [
      ...VICON_UPPER_BODY,
      'STRN *ASI *PSI|SACR T10',
      'LASI RASI',
      'LPSI RPSI',
      '*ASI *KNE *ANK *HEE *TOE *ANK',
      '*ASI *THI *KNE *TIB *ANK',
    ],
  },
  {
    name: 'CMU',
    chains: [
      ...VICON_UPPER_BODY,
      'STRN *FWT *BWT T10',
      'LFWT RFWT',
      'LBWT RBWT',
      '*FWT *KNE *ANK *HEE *MT5? *TOE *ANK',
      '*BWT *THI *KNE *SHN *ANK',
    ],
  },
  {
    name: 'Helen Hayes',
    distinctiveLabels: ['LSHANK', 'RSHANK', 'LSHA', 'RSHA', 'VSACRAL', 'VSAC'],
    chains: [
      `${TOP} FRONTHEAD|HEADFRONT|FHEA ${REAR} ${TOP}`,
      `${REAR} *SHOULDER|*SHO *ELBOW|*ELB *WRIST|*WRI`,
      'LSHOULDER|LSHO RSHOULDER|RSHO ROFFSET|OFFSET|ROFF',
      'LASIS|LASI RASIS|RASI',
      'LPSIS RPSIS',
      '*SHOULDER|*SHO *ASIS|*ASI *PSIS|VSACRAL|VSAC|SACRAL|SACRUM|SACR',
      `*ASIS|*ASI ${KNEE} ${ANKLE} *HEEL|*HEE *TOE|*TO ${ANKLE}`,
      `*ASIS|*ASI *THIGH|*THI ${KNEE} *SHANK|*SHA ${ANKLE}`,
    ],
  },
  {
    name: 'CAST',
    chains: [
      'LHDF RHDF RHDB LHDB LHDF',
      '*HDB CV7 *SAJ|*SAE SNJ|SJN SXS *IAS *IPS TV8|TV7 CV7',
      'LIAS RIAS',
      'LIPS RIPS',
      '*SAJ|*SAE *HLE *RSP *HM2 *HM5 *UHE|*USP *HME *SAJ|*SAE',
      '*HLE *HME',
      '*RSP *UHE|*USP',
      '*IPS *FTC? *FLE *FAX? *FAL *FCC *TAM *TTC? *FME *IAS *FTC',
      '*FLE *FME',
      '*FAL *FM5 *FM2? *FM1 *TAM',
    ],
  },
];

/** Fewer would match by chance: most sets have a knee and an ankle. */
const MIN_LANDMARKS = 9;
/** No landmark's label is longer, separators included. */
const LONGEST_LANDMARK = 24;

const SETS = MARKER_SETS.map(({ name, distinctiveLabels, chains }) => ({
  name,
  distinctiveLabels,
  chains: chains
    .flatMap((chain) => ['L', 'R'].map((side) => chain.replaceAll('*', side)))
    .map((chain) =>
      chain
        .split(' ')
        .map((step) => ({ labels: step.replace('?', '').split('|'), optional: step.endsWith('?') })),
    ),
}));
const LANDMARKS = new Set(SETS.flatMap(({ chains }) => chains.flat().flatMap(({ labels }) => labels)));

export interface PresetMatch {
  readonly name: string;
  /** What comes before the landmarks in their labels. */
  readonly prefix: string;
  readonly links: readonly Link[];
}

/** The best-fitting marker set for each prefix among one subject's labels, which are keyed by point index. */
export function presetLinks(labels: ReadonlyMap<number, string>): PresetMatch[] {
  const bodies = new Map<string, Map<string, number>>();
  for (const [index, label] of labels) {
    for (let start = Math.max(0, label.length - LONGEST_LANDMARK); start < label.length; start++) {
      if (!/[a-z]/i.test(label[start])) continue;
      const landmark = label
        .slice(start)
        .toUpperCase()
        .replace(/[^A-Z\d]/g, '');
      if (!LANDMARKS.has(landmark)) continue;
      const prefix = label.slice(0, start);
      const body = bodies.get(prefix) ?? new Map<string, number>();
      bodies.set(prefix, body);
      if (!body.has(landmark)) body.set(landmark, index);
      break;
    }
  }
  return [...bodies].flatMap(([prefix, body]) => {
    const fits = SETS.map(({ name, distinctiveLabels, chains }) => {
      const links =
        !distinctiveLabels || distinctiveLabels.some((label) => body.has(label)) ? follow(chains, body) : [];
      return { match: { name, prefix, links }, count: new Set(links.flat()).size };
    });
    const best = fits.reduce((one, other) => (other.count > one.count ? other : one));
    return best.count >= MIN_LANDMARKS ? [best.match] : [];
  });
}

function follow(chains: (typeof SETS)[number]['chains'], body: ReadonlyMap<string, number>): Link[] {
  const links = new Map<string, Link>();
  for (const chain of chains) {
    let previous: number | undefined;
    for (const { labels, optional } of chain) {
      const index = labels.map((label) => body.get(label)).find((found) => found !== undefined);
      if (index === undefined && optional) continue;
      if (index !== undefined && previous !== undefined) {
        const link = linkOf(previous, index);
        links.set(link.join(), link);
      }
      previous = index;
    }
  }
  return [...links.values()];
}
