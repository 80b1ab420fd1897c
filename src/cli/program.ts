import { readFileSync } from 'node:fs'
import { Command, CommanderError, InvalidArgumentError } from 'commander'
import { WRONG_CALL } from './failure.js'
import { safeText, write } from './terminal.js'

const SCOPE_LIST = '0-127, or a list of sorted,protocol,hostname,port,path,search,prefix'

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value]

function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return +text
  throw new InvalidArgumentError('Expected a whole number above 0.')
}

const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`

const withList = (command: Command): Command =>
  command
    .argument('[links...]', 'without any, a list is read from standard input, a link a line')
    .option('--input <file>', 'read the list from a file')

const withJobs = (command: Command): Command =>
  command.option('--jobs <n>', 'threads for a long list (default: every core)', wholeNumber)

const withValue = (command: Command): Command =>
  command
    .argument('[json]', 'without it, the value is read from standard input')
    .option('--input <file>', 'read the value from a file')
    .option('--text', 'take the value as text, not JSON')

const withEncoded = (command: Command): Command =>
  command
    .argument('[text]', 'without it, the text is read from standard input')
    .option('--input <file>', 'read the text from a file')
    .option('--param <key>', 'the text is a link, and this parameter holds the value')
    .option('--text', 'print a string as it is, not as JSON')

const withDocument = (command: Command): Command =>
  command
    .option('--type <type>', 'a media type or extension (default: by name, then by content)')
    .option('--delimiter <character>', 'between CSV fields, or "tab" (default: detected)')
    .option(
      '--max-bytes <n>',
      'the limit on a document (default: 32 MiB for markup, else 256 MiB)',
      wholeNumber,
    )
    .option('--max-depth <n>', 'the limit on nested elements (default: 1000)', wholeNumber)

function addCommands(program: Command): void {
  const add = (name: string, summary: string, ...lines: string[]): Command =>
    program
      .command(name)
      .description(summary)
      .addHelpText('after', examples(...lines))
      // Each command loads only what it needs.
      .action(async (...args: unknown[]) => {
        const { run } = (await import(`./commands/${name}.js`)) as { run(...args: unknown[]): Promise<void> }
        await run(...args)
      })

  withList(
    add(
      'parse',
      "print each link's prefix and parameters as JSON",
      "hpurl parse 'https://example.com/#top?a=1&t=x&t=y'",
    ),
  )
  add('get', "print one parameter's value", "hpurl get 'https://example.com/#?q=snowy+owl' q")
    .argument('<link>')
    .argument('<key>')
    .option('--raw', 'leave control characters unescaped, unless the output is a terminal')
  add(
    'set',
    'print the link with parameters changed',
    "hpurl set 'https://example.com/#?q=owl' page=2 --delete q",
  )
    .argument('<link>')
    .argument('[pairs...]', 'KEY=VALUE; repeat a key for a list')
    .option('--delete <key>', 'remove a key (repeatable)', repeatable)
    .option('--prefix <text>', 'replace the text before the "?"')

  add(
    'keygen',
    'make a key; never overwrites one',
    'hpurl keygen --out links.key',
    'hpurl keygen --seal --out seal.key',
  )
    .requiredOption('--out <file>', 'the private key; the public key goes to FILE.pub')
    .option('--seal', 'make a sealing key, not a signing pair')
  withJobs(
    withList(
      add(
        'sign',
        'sign links with Ed25519',
        "hpurl sign --key links.key --expires 7d 'https://example.com/#?team=7&role=admin'",
        'hpurl sign --key links.key < links.txt > signed.txt',
      ),
    ),
  )
    .option('--key <file>', 'the private key (default: the key in HPURL_PRIVATE_KEY)')
    .option('--scope <list>', `what to cover: ${SCOPE_LIST} (default: all)`)
    .option('--expires <duration>', 'such as 90s, 15m, 12h, 7d or 2w')
    .option('--embed-key', 'add the public key as "@"')
  withJobs(
    withList(
      add(
        'verify',
        'check signed links; each line starts with "ok" or an error code',
        "hpurl verify --key links.key.pub 'https://example.com/#?team=7&$=…'",
        'hpurl verify --key new.pub --key old.pub --input signed.txt',
      ),
    ),
  )
    .requiredOption('--key <key-or-file>', 'a trusted public key (repeatable)', repeatable)
    .option('--require <list>', `what must be covered: ${SCOPE_LIST}`)
    .option('--json', 'print JSON, a line a link')

  withValue(
    add(
      'pack',
      'compress a value into URL-safe text',
      `hpurl pack '{"zoom":3}'`,
      'hpurl pack --text --input notes.md',
    ),
  ).option('--max-bytes <n>', 'the limit on the value (default: 16 MiB)', wholeNumber)
  withEncoded(
    add('unpack', 'print a packed value', "hpurl unpack --param doc 'https://example.com/#?doc=jeyJhIjoxfQ'"),
  ).option('--max-bytes <n>', 'the limit on the value (default: 16 MiB)', wholeNumber)
  withValue(
    add(
      'seal',
      'encrypt a value into URL-safe text',
      `hpurl seal --key seal.key --context reset --expires 15m '{"user":7}'`,
    ),
  )
    .option('--key <file>', 'the sealing key (default: the key in HPURL_SEAL_KEY)')
    .option('--context <text>', 'what the value is for')
    .option('--expires <duration>', 'such as 90s, 15m, 12h, 7d or 2w')
  withEncoded(
    add('unseal', 'print a sealed value', 'hpurl unseal --key seal.key --context reset < sealed.txt'),
  )
    .option('--key <file>', 'a sealing key (repeatable; default: the key in HPURL_SEAL_KEY)', repeatable)
    .option('--context <text>', 'the context that it was sealed under')

  add(
    'explain',
    "say in words what a link's parts mean",
    "hpurl explain 'https://example.com/movie.mp4#t=10,20?lang=fi'",
  )
    .argument('<link>')
    .option('--type <type>', "the document's media type or extension")
    .option('--json', 'print JSON')
  withDocument(
    add(
      'select',
      'print the part of a document that a fragment points at',
      "hpurl select 'data.csv#row=2-4'",
      "hpurl select 'https://example.com/a.pdf#page=2' --file a.pdf",
    ),
  )
    .argument('<target>', 'FILE#FRAGMENT, or a link whose document is in --file or on standard input')
    .option('--file <file>', 'the downloaded document, or "-" for standard input')
    .option('--json', 'print the targets and their positions as JSON')
  withDocument(add('cite', 'print a link to a quote in a document', "hpurl cite page.html 'a snowy owl'"))
    .argument('<file>')
    .argument('<quote>')
    .option('--occurrence <n>', 'which one to cite, if the quote is not unique', wholeNumber)
}

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
  const program = new Command('hpurl')
    .description('Read, edit, sign and follow everything after the # in a link.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: write, outputError: (message, writeError) => writeError(safeText(message)) })
    .showHelpAfterError('Add --help for usage and examples.')
    .addHelpText(
      'after',
      `${examples(
        "hpurl parse 'https://example.com/page#top?q=owl&page=2'",
        'hpurl keygen --out links.key',
        "hpurl sign --key links.key 'https://example.com/#?team=7' | hpurl verify --key links.key.pub",
      )}\n\nPut links in single quotes: they hold $, ! and &.\nExit status: 0; 1 for a failed link or no target; 2 for a wrong call or an unreadable file.`,
    )
  addCommands(program)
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
