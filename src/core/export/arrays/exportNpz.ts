import { ExportRefused, type Exporter } from '../exporter';

export const exportNpz: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
