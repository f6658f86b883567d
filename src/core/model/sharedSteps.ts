import type { Steps } from './slices';

/** Work that is done once. All who want its result advance the same steps, and any of them may give up. */
export class SharedSteps<Result> {
  private steps?: Steps<Result>;
  private outcome?: { readonly value: Result };

  constructor(private readonly start: () => Steps<Result>) {}

  /** Undefined until the work has ended. */
  get known(): Result | undefined {
    return this.outcome?.value;
  }

  *result(): Steps<Result> {
    while (!this.outcome) {
      // Steps that throw are not put back, so the next caller starts afresh and gets the error too.
      const steps = this.steps ?? this.start();
      this.steps = undefined;
      const step = steps.next();
      if (step.done) this.outcome = { value: step.value };
      else {
        this.steps = steps;
        yield;
      }
    }
    return this.outcome.value;
  }
}
