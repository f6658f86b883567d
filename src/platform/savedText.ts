export { SavedText } from '../core/formats/text/patch/savedText';
