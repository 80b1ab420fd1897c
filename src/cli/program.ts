import { readFileSync } from 'node:fs'
import { Command, CommanderError, Option } from 'commander'
import { WRONG_CALL } from './failure.js'
import { safeText, write } from './terminal.js'
import { USAGE, type Usage } from './usage.js'

const listed = (examples: string[]): string =>
  `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`

const AFTER_HELP = `${listed([
  "hpurl parse 'https://example.com/page#top?q=owl&page=2'",
  'hpurl keygen --out links.key',
  "hpurl sign --key links.key 'https://example.com/#?team=7' | hpurl verify --key links.key.pub",
])}

Put links in single quotes: they hold $, ! and &.
Exit status: 0; 1 for a failed link or no target; 2 for a wrong call or an unreadable file.`

function define(command: Command, { summary, takes, examples }: Usage): Command {
  for (const taken of takes) {
    if (taken instanceof Option) command.addOption(taken)
    else command.addArgument(taken)
  }
  return command
    .description(summary)
    .addHelpText('after', listed(examples))
    .action(async (...args: unknown[]) => {
      // Each command loads only what it needs.
      const module: { run(...args: unknown[]): Promise<void> } = await import(
        `./commands/${command.name()}.js`
      )
      await module.run(...args)
    })
}

export function createProgram(): Command {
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
  for (const [name, usage] of Object.entries(USAGE)) define(program.command(name), usage).version(version)
  return program
}

export async function runProgram(): Promise<void> {
  try {
    await createProgram().parseAsync()
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    // Commander has printed the help or the complaint.
    if (error.exitCode) process.exitCode = WRONG_CALL
  }
}
