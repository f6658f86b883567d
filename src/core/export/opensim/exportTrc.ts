import { ExportRefused, type Exporter } from '../exporter';

export const exportTrc: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
