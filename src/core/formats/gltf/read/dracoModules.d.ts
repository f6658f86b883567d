// The package's own entry brings the encoder too, and reads the WebAssembly from beside itself, where a bundle has none.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export { createDecoderModule as default } from 'draco3dgltf';
}

declare module 'draco3dgltf/draco_decoder_gltf.wasm' {
  const bytes: Uint8Array;
  export default bytes;
}
