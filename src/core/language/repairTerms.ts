export { POSITIVE_NUMBER, type Term, UNIT, UP_AXES, UP_AXIS } from '../operations/parameters';
export { ROTATION_ORDER } from '../operations/rotationOrder';
