import { ExportRefused, type Exporter } from '../exporter';

export const exportGlb: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
