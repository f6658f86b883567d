import { ExportRefused, type Exporter } from '../exporter';

export const exportC3D: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
