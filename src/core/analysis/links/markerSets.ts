export interface MarkerSet {
  readonly name: string;
  /** For a set whose other labels are plain words: the trial must have one of these. */
  readonly telltales?: readonly string[];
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

const HELEN_HAYES = {
  top: 'TOPHEAD|HEADTOP|THEA',
  front: 'FRONTHEAD|HEADFRONT|FHEA',
  rear: 'REARHEAD|HEADREAR|RHEA',
  shoulder: '*SHOULDER|*SHO',
  asis: '*ASIS|*ASI',
  sacrum: '*PSIS|VSACRAL|VSAC|SACRAL|SACRUM|SACR',
  knee: '*KNEE|*KNEELATERAL|*KNE',
  ankle: '*ANKLE|*ANKLELATERAL|*ANK',
};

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
    telltales: ['LSHANK', 'RSHANK', 'LSHA', 'RSHA', 'VSACRAL', 'VSAC'],
    chains: (({ top, front, rear, shoulder, asis, sacrum, knee, ankle }) => [
      `${top} ${front} ${rear} ${top}`,
      `${rear} ${shoulder} *ELBOW|*ELB *WRIST|*WRI`,
      'LSHOULDER|LSHO RSHOULDER|RSHO ROFFSET|OFFSET|ROFF',
      'LASIS|LASI RASIS|RASI',
      'LPSIS RPSIS',
      `${shoulder} ${asis} ${sacrum}`,
      `${asis} ${knee} ${ankle} *HEEL|*HEE *TOE|*TO ${ankle}`,
      `${asis} *THIGH|*THI ${knee} *SHANK|*SHA ${ankle}`,
    ])(HELEN_HAYES),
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
