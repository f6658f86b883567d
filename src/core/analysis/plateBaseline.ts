export * from '../model/plates/baseline';
