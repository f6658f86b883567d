import { ExportRefused, type Exporter } from '../exporter';

export const exportMot: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
