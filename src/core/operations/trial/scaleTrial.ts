export * from '../../model/scaleTrial';
