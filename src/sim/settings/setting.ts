import type { Field } from './fields.ts';
import type { Scope } from './scopes.ts';

export interface Usage<T> {
  /** The runs that it can affect. Without a scope, that is all of them. */
  appliesTo?: Scope;
  /**
   * The value for a machine file that was saved before this setting existed: the one that keeps the old behaviour.
   * Every new setting needs it. It is spelled out because the default may change.
   */
  inOlderFiles?: T;
}

export type Setting<F extends Field = Field> = F & Usage<F['default']>;

export const setting = <F extends Field>(field: F, usage: Usage<NoInfer<F>['default']>): Setting<F> => ({
  ...field,
  ...usage,
});
