import { ExportRefused, type Exporter } from '../exporter';

export const exportAmc: Exporter = () => {
  throw new ExportRefused('PLACEHOLDER');
};
