export { editSourceOf } from '../core/formats/c3d/edits/editSource';
