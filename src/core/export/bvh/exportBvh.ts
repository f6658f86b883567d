import { ExportRefused, type Exporter } from '../exporter';

export const exportBvh: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
