export * from '../model/plates/loads';
