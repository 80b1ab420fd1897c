/** A tab is hard to type, so `--delimiter` takes its name too. */
export const delimiterNamed = (flag: string | undefined): string | undefined =>
  flag?.replace(/^(tab|\\t)$/, '\t')
