// A Markdown file that a script names may be written by it, or be taken to a place where its links mean something else.
import type { Entry } from '../workspace/entry.js'
import { onceForEach } from '../workspace/facts.js'
import { filesUnder } from '../workspace/namesakes.js'
import { readSettings } from '../workspace/read.js'

const SCRIPT =
  /^((gnu)?makefile|justfile|rakefile|.*\.(sh|ps1|mk|[cm]?[jt]s|py|rb|go|rs|hs|fsx|jl|exs|scala|kts|zig|c|cc|cpp|R|Rmd))$/i
const OF_SCRIPTS = /^(scripts?|tools?|hack|bin|build|ci|xtask|docs?|site|web|website|www)$/
/** A comment may point its reader to a page. `//go:embed` and `#include` are none. */
const URL_OR_COMMENT = /\b\w+:\/\/\S+|^[ \t]*(?:#(?!include|embed)|\/\/(?!go:)|\/?\*).*/gm
const MARKDOWN_NAME = /(?<![\w.-])[\w.-]+\.mdx?\b/g
/** Every repository has these, and scripts name them for other reasons. */
const COMMON_NAME = /^(readme|_?index|changelog|contributing)\./i

const namedIn = (files: Entry[]): Set<string> =>
  new Set(
    files
      .filter(({ name, kind }) => kind === 'file' && SCRIPT.test(name))
      .flatMap((script) => readSettings(script).replace(URL_OR_COMMENT, '').match(MARKDOWN_NAME) ?? []),
  )

const namedInFolder = onceForEach((folder: Entry) => namedIn([...folder.children.values()]))
const namedByTools = onceForEach((root: Entry) =>
  namedIn(
    filesUnder(root).filter(
      ({ parent, ancestors }) =>
        parent === root || ancestors.slice(-3).some(({ name }) => OF_SCRIPTS.test(name)),
    ),
  ),
)

/** Whether a script beside a page, or among the repository's tools, spells the name of a Markdown file. */
export const isNamedByScript = (name: string, { parent, root }: Entry): boolean =>
  !COMMON_NAME.test(name) && (namedInFolder(parent ?? root).has(name) || namedByTools(root).has(name))
