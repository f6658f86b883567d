import { t } from '@vscode/l10n';
import type { Encoder } from './encoder';

export function pngEncoder(canvas: HTMLCanvasElement): Encoder {
  return {
    extension: 'png',
    add: () => 0,
    async finish() {
      const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
      if (!blob) throw new Error(t`The browser could not write the PNG. Try a smaller size.`);
      return new Uint8Array(await blob.arrayBuffer());
    },
  };
}
