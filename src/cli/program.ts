import { readFileSync } from 'node:fs'
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { WRONG_CALL } from './failure.js'
import { safeText, write } from './io/terminal.js'
import type { CommandModule, Taken } from './usage.js'

const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  parse: () => import('./commands/parse.js'),
  get: () => import('./commands/get.js'),
  set: () => import('./commands/set.js'),
  keygen: () => import('./commands/keygen.js'),
  sign: () => import('./commands/sign.js'),
  verify: () => import('./commands/verify.js'),
  pack: () => import('./commands/pack.js'),
  unpack: () => import('./commands/unpack.js'),
  seal: () => import('./commands/seal.js'),
  unseal: () => import('./commands/unseal.js'),
  explain: () => import('./commands/explain.js'),
  select: () => import('./commands/select.js'),
  cite: () => import('./commands/cite.js'),
  quotes: () => import('./commands/quotes.js'),
  check: () => import('./commands/check.js'),
  move: () => import('./commands/move.js'),
}

const listed = (examples: string[]): string =>
  `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`

const AFTER_HELP = `${listed([
  "hpurl parse 'https://example.com/page#top?q=owl&page=2'",
  'hpurl keygen --out links.key',
  "hpurl sign --key links.key 'https://example.com/#?team=7' | hpurl verify --key links.key.pub",
])}

Put links in single quotes: they hold $, ! and &.
Exit status: 0; 1 for a failed link or no target; 2 for a wrong call or an unreadable file.`

function readWholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text)
  throw new InvalidArgumentError('Expected a whole number above 0.')
}

function optionOf({ syntax, help, reads, isRequired = false }: Taken): Option {
  const option = new Option(syntax, help).makeOptionMandatory(isRequired)
  if (reads === 'wholeNumber') option.argParser(readWholeNumber)
  if (reads === 'repeatable') option.argParser((value, earlier: string[] = []) => [...earlier, value])
  return option
}

function define(command: Command, { usage, run }: CommandModule): Command {
  for (const taken of usage.takes) {
    if (taken.syntax.startsWith('--')) command.addOption(optionOf(taken))
    else command.argument(taken.syntax, taken.help)
  }
  return command
    .description(usage.summary)
    .addHelpText('after', listed(usage.examples))
    .action((...args) => run(...(args as never[])))
}

/** If `called` names a command, no other is loaded. */
export async function createProgram(called = ''): Promise<Command> {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
  const program = new Command('hpurl')
    .description('Read, edit, sign and follow everything after the # in a link.')
    .version(version)
    // Each command reads its own -V. Read here, it would be found in a flag's value too, as in `--key -Vq…`.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: write, outputError: (message, writeError) => writeError(safeText(message)) })
    .showHelpAfterError('Add --help for usage and examples.')
    .addHelpText('after', AFTER_HELP)
  for (const [name, load] of Object.entries(COMMANDS)) {
    if (name === called || !Object.hasOwn(COMMANDS, called))
      define(program.command(name), await load()).version(version)
  }
  return program
}

export async function runProgram(): Promise<void> {
  try {
    const program = await createProgram(process.argv[2])
    await program.parseAsync()
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    // Commander has printed the help or the complaint.
    if (error.exitCode) process.exitCode = WRONG_CALL
  }
}
