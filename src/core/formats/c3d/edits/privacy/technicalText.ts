// Text here is byte text: one character a byte, so that it is judged whether or not it decodes.

/** They can be run together, after a side's letter and before an axis. No word here may describe a person. */
const TERMS = `
  left right gauche droit droite links rechts upper lower front back rear top side mid middle centre center inner outer
  anterior posterior lateral medial proximal distal superior inferior ant post lat med prox dist sup inf
  head neck chest sternum clavicle scapula shoulder arm forearm elbow wrist hand finger thumb index trunk torso thorax
  spine spinal lumbar cervical waist pelvis pelvic sacrum sacral iliac crest hip thigh femur femoral knee patella leg
  shank shin tibia tibial fibula calf ankle malleolus epicondyle condyle trochanter trocanter foot feet forefoot hindfoot
  heel toe hallux metatarsal calcaneus sole arch humerus radius ulna acromion body joint jnt link segment bone root skeleton
  asis psis asi psi thi kne tib ank hee sacr clav strn sho elb wra wrb upa fhd bhd fwt bwt pel
  rectus femoris vastus medialis lateralis biceps triceps tibialis soleus gastrocnemius gluteus maximus medius
  hamstring quadriceps semitendinosus peroneus longus adductor deltoid muscle emg
  marker point wand cluster rigid probe label unlabeled unlabelled virtual model modeled modelled subject
  angle force moment power scalar reaction torque rotation translation position velocity acceleration vector axis origin
  global local world lab ground floor plate platform component comp channel analog digital device voltage current
  electric potential signal sensor sync trigger switch raw input output accelerometer gyroscope magnetometer acc gyro imu
  pressure cop grf load cell treadmill belt signed unsigned column row bycolumn byrow bar section target invalid cgm adc
  length width thickness depth distance offset diameter inter mean torsion delta plant plantar flex flexion extension
  rot add abd flat static dynamic progress progression conventional estimated unreliable
  gait cycle event general context strike contact off initial terminal final first last instant stance swing step stride
  start stop begin end take landing touch down turn sit stand standing seating walk walking run jump lift peak
  cadence speed time single double support opposite limp percent other trial frame plug full default functional auto
  meter metre millimeter millimetre centimeter inch degree radian newton volt millivolt watt second unit none
  vicon nexus workstation shogun blade qualisys track manager motion analysis cortex optitrack motive natural xsens mvn
  codamotion kistler amti bertec delsys noraxon bts theia visual mokka btk ezc phase space system capture software
  mocap workbench version build inc ltd corporation`;
/** Too short to run together. */
const PARTICLES = `
  a an and any all at by during for from in is of on or part the to with leaves ceases
  e i l r x y z lt rt st nd rd th fx fy fz mx my mz px py tz fp ch pf ab stp strt eof ms lms rms`;
const UNITS =
  'm mm cm dm in ft n nt kn nm nmm ntm ntmm v mv uv w kw g kg s ms sec min deg rad hz pa kpa t ut au bw d u lb lbs lbf kgf mete';

const alternatives = (words: string): string => words.trim().split(/\s+/).join('|');
const WORD = new RegExp(`^(?:[lr]?(?:(?:${alternatives(TERMS)})s?)+[xyz]?|${alternatives(PARTICLES)})$`, 'i');
/** With the bytes of µ, ° and ² in the usual encodings. */
const UNIT = new RegExp(`^[\\x80-\\xff]{0,2}(?:${alternatives(UNITS)}|c)?[\\x80-\\xff]{0,2}$`, 'i');
/** Bounds the ways in which a word can be cut into terms. */
const MAX_WORD_LENGTH = 32;
/** More or longer numbers could be a date or an id. */
const MAX_NUMBERS = 2;
const MAX_DIGITS = 3;

/** Runs of letters, cut where a capital starts a word, and runs of digits. */
export const WORDS = /[A-Z]+(?![a-z\x80-\xff])|[A-Z]?[a-z\x80-\xff]+|\d+/g;

export function isTechnicalWord(word: string): boolean {
  return /^\d/.test(word) ? word.length <= MAX_DIGITS : word.length <= MAX_WORD_LENGTH && WORD.test(word);
}

/** True if every word is a known term, so that the text says nothing about a person. */
export function isTechnical(text: string, isKnown = isTechnicalWord): boolean {
  return (
    (text.match(/\d+/g) ?? []).length <= MAX_NUMBERS &&
    (text.match(WORDS) ?? []).every((word) => isKnown(word))
  );
}

/** True if a word is unknown and no abbreviation such as RFIN, of which marker sets have thousands. */
export function mayBeName(label: string): boolean {
  return (label.match(WORDS) ?? []).some(
    (word) => !/^([A-Z]{1,4}|\D{1,2})$/.test(word) && !isTechnicalWord(word),
  );
}

export function isUnit(text: string): boolean {
  const isKnown = (word: string): boolean => UNIT.test(word) || isTechnicalWord(word);
  return isTechnical(text.toLowerCase(), isKnown);
}
