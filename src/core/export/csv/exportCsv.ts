import { ExportRefused, type Exporter } from '../exporter';

export const exportCsv: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
