// How a command describes itself. It is plain data, so that a command can load without the argument parser.

/** An operand, or a flag if its syntax starts with `--`. */
export interface Taken {
  syntax: string
  help?: string | undefined
  reads?: 'repeatable' | 'wholeNumber'
  isRequired?: boolean
}

export interface Usage {
  summary: string
  takes: Taken[]
  examples: string[]
}

/** What each file in `commands/` exports. `run` gets the operands in order, and then the flags. */
export interface CommandModule {
  usage: Usage
  run(...args: never[]): Promise<void>
}

export const operand = (syntax: string, help?: string): Taken => ({ syntax, help })
export const flag = (syntax: string, help: string): Taken => ({ syntax, help })
export const repeatable = (syntax: string, help: string): Taken => ({ syntax, help, reads: 'repeatable' })
export const wholeNumber = (syntax: string, help: string): Taken => ({ syntax, help, reads: 'wholeNumber' })
export const required = (taken: Taken): Taken => ({ ...taken, isRequired: true })

export const ENCODING = flag(
  '--encoding <name>',
  "the file's encoding, such as shift_jis (default: detected)",
)
