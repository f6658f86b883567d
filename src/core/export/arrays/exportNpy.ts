import { ExportRefused, type Exporter } from '../exporter';

export const exportNpy: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
