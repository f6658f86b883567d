/** The text of src/extension/webWorker.ts, bundled. esbuild.js supplies it. */
declare const workerBundle: string;
export default workerBundle;
