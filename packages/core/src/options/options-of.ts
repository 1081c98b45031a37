/** The options that a caller may give for a schema, as a type. */
export type OptionsOf<S> = ValueOf<S, false>;

/** The same once they are checked, when each option that has a `default` is there. */
export type CheckedOptionsOf<S> = ValueOf<S, true>;

type ValueOf<S, IsFilled> = S extends { anyOf: readonly (infer One)[] }
  ? ValueOf<One, IsFilled>
  : S extends { enum: readonly (infer Choice)[] }
    ? Choice
    : S extends { type: 'array' }
      ? readonly (S extends { items: infer Item } ? ValueOf<Item, IsFilled> : unknown)[]
      : S extends { type: 'object' }
        ? ObjectOf<S, IsFilled>
        : S extends { type: infer Type }
          ? ScalarOf<Type>
          : unknown;

type ScalarOf<Type> = Type extends 'string'
  ? string
  : Type extends 'number' | 'integer'
    ? number
    : Type extends 'boolean'
      ? boolean
      : unknown;

type ObjectOf<S, IsFilled> = S extends { properties: infer P }
  ? Flat<
      { [Key in keyof P as Key extends Present<S, P, IsFilled> ? Key : never]: ValueOf<P[Key], IsFilled> } & {
        [Key in keyof P as Key extends Present<S, P, IsFilled> ? never : Key]?: ValueOf<P[Key], IsFilled>;
      }
    >
  : S extends { additionalProperties: infer Entry }
    ? Readonly<Record<string, Entry extends false ? never : ValueOf<Entry, IsFilled>>>
    : Readonly<Record<string, unknown>>;

type Present<S, P, IsFilled> =
  | (S extends { required: readonly (infer Key)[] } ? Key : never)
  | (IsFilled extends true ? { [Key in keyof P]: P[Key] extends { default: unknown } ? Key : never }[keyof P] : never);

/** Has an editor show one object, in place of how it was worked out. */
type Flat<Type> = { [Key in keyof Type]: Type[Key] } & {};
