import { ExportRefused, type Exporter } from '../exporter';

export const exportExpmap: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
