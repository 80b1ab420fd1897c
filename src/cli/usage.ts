// What each command takes. Its work is in commands/, in the file of the same name.
import { Argument, InvalidArgumentError, Option } from 'commander'

export interface Usage {
  summary: string
  takes: (Argument | Option)[]
  examples: string[]
}

const operand = (syntax: string, help?: string): Argument => new Argument(syntax, help)
const flag = (syntax: string, help: string): Option => new Option(syntax, help)

const repeatable = (syntax: string, help: string): Option =>
  flag(syntax, help).argParser((value: string, earlier: string[] = []) => [...earlier, value])

const wholeNumber = (syntax: string, help: string): Option =>
  flag(syntax, help).argParser((text) => {
    if (/^[1-9]\d*$/.test(text)) return +text
    throw new InvalidArgumentError('Expected a whole number above 0.')
  })

const SCOPE_LIST = '0-127, or a list of sorted,protocol,hostname,port,path,search,prefix'
const JOBS = wholeNumber('--jobs <n>', 'threads for a long list (default: every core)')
const EXPIRES = flag('--expires <duration>', 'such as 90s, 15m, 12h, 7d or 2w')
const VALUE_LIMIT = wholeNumber('--max-bytes <n>', 'the limit on the value (default: 16 MiB)')
const LIST = [
  operand('[links...]', 'without any, a list is read from standard input, a link a line'),
  flag('--input <file>', 'read the list from a file'),
]
const VALUE = [
  operand('[json]', 'without it, the value is read from standard input'),
  flag('--input <file>', 'read the value from a file'),
  flag('--text', 'take the value as text, not JSON'),
]
const ENCODED = [
  operand('[text]', 'without it, the text is read from standard input'),
  flag('--input <file>', 'read the text from a file'),
  flag('--param <key>', 'the text is a link, and this parameter holds the value'),
  flag('--text', 'print a string as it is, not as JSON'),
]
const DOCUMENT = [
  flag('--type <type>', 'a media type or extension (default: by name, then by content)'),
  flag('--delimiter <character>', 'between CSV fields, or "tab" (default: detected)'),
  wholeNumber('--max-bytes <n>', 'the limit on a document (default: 32 MiB for markup, else 256 MiB)'),
  wholeNumber('--max-depth <n>', 'the limit on nested elements (default: 1000)'),
]

export const USAGE: Record<string, Usage> = {
  parse: {
    summary: "print each link's prefix and parameters as JSON",
    takes: LIST,
    examples: ["hpurl parse 'https://example.com/#top?a=1&t=x&t=y'"],
  },
  get: {
    summary: "print one parameter's value",
    takes: [
      operand('<link>'),
      operand('<key>'),
      flag('--raw', 'leave control characters unescaped, unless the output is a terminal'),
    ],
    examples: ["hpurl get 'https://example.com/#?q=snowy+owl' q"],
  },
  set: {
    summary: 'print the link with parameters changed',
    takes: [
      operand('<link>'),
      operand('[pairs...]', 'KEY=VALUE; repeat a key for a list'),
      repeatable('--delete <key>', 'remove a key (repeatable)'),
      flag('--prefix <text>', 'replace the text before the "?"'),
    ],
    examples: ["hpurl set 'https://example.com/#?q=owl' page=2 --delete q"],
  },
  keygen: {
    summary: 'make a key; never overwrites one',
    takes: [
      flag('--out <file>', 'the private key; the public key goes to FILE.pub').makeOptionMandatory(),
      flag('--seal', 'make a sealing key, not a signing pair'),
    ],
    examples: ['hpurl keygen --out links.key', 'hpurl keygen --seal --out seal.key'],
  },
  sign: {
    summary: 'sign links with Ed25519',
    takes: [
      ...LIST,
      JOBS,
      flag('--key <file>', 'the private key (default: the key in HPURL_PRIVATE_KEY)'),
      flag('--scope <list>', `what to cover: ${SCOPE_LIST} (default: all)`),
      EXPIRES,
      flag('--embed-key', 'add the public key as "@"'),
    ],
    examples: [
      "hpurl sign --key links.key --expires 7d 'https://example.com/#?team=7&role=admin'",
      'hpurl sign --key links.key < links.txt > signed.txt',
    ],
  },
  verify: {
    summary: 'check signed links; each line starts with "ok" or an error code',
    takes: [
      ...LIST,
      JOBS,
      repeatable('--key <key-or-file>', 'a trusted public key (repeatable)').makeOptionMandatory(),
      flag('--require <list>', `what must be covered: ${SCOPE_LIST}`),
      flag('--json', 'print JSON, a line a link'),
    ],
    examples: [
      "hpurl verify --key links.key.pub 'https://example.com/#?team=7&$=…'",
      'hpurl verify --key new.pub --key old.pub --input signed.txt',
    ],
  },
  pack: {
    summary: 'compress a value into URL-safe text',
    takes: [...VALUE, VALUE_LIMIT],
    examples: [`hpurl pack '{"zoom":3}'`, 'hpurl pack --text --input notes.md'],
  },
  unpack: {
    summary: 'print a packed value',
    takes: [...ENCODED, VALUE_LIMIT],
    examples: ["hpurl unpack --param doc 'https://example.com/#?doc=jeyJhIjoxfQ'"],
  },
  seal: {
    summary: 'encrypt a value into URL-safe text',
    takes: [
      ...VALUE,
      flag('--key <file>', 'the sealing key (default: the key in HPURL_SEAL_KEY)'),
      flag('--context <text>', 'what the value is for'),
      EXPIRES,
    ],
    examples: [`hpurl seal --key seal.key --context reset --expires 15m '{"user":7}'`],
  },
  unseal: {
    summary: 'print a sealed value',
    takes: [
      ...ENCODED,
      repeatable('--key <file>', 'a sealing key (repeatable; default: the key in HPURL_SEAL_KEY)'),
      flag('--context <text>', 'the context that it was sealed under'),
    ],
    examples: ['hpurl unseal --key seal.key --context reset < sealed.txt'],
  },
  explain: {
    summary: "say in words what a link's parts mean",
    takes: [
      operand('<link>'),
      flag('--type <type>', "the document's media type or extension"),
      flag('--json', 'print JSON'),
    ],
    examples: ["hpurl explain 'https://example.com/movie.mp4#t=10,20?lang=fi'"],
  },
  select: {
    summary: 'print the part of a document that a fragment points at',
    takes: [
      operand('<target>', 'FILE#FRAGMENT, or a link whose document is in --file or on standard input'),
      ...DOCUMENT,
      flag('--file <file>', 'the downloaded document, or "-" for standard input'),
      flag('--json', 'print the targets and their positions as JSON'),
    ],
    examples: [
      "hpurl select 'data.csv#row=2-4'",
      "hpurl select 'https://example.com/a.pdf#page=2' --file a.pdf",
    ],
  },
  cite: {
    summary: 'print a link to a quote in a document',
    takes: [
      operand('<file>'),
      operand('<quote>'),
      ...DOCUMENT,
      wholeNumber('--occurrence <n>', 'which one to cite, if the quote is not unique'),
    ],
    examples: ["hpurl cite page.html 'a snowy owl'"],
  },
}
