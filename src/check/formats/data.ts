import { openDocument } from '../../documents/document.js'
import { resolveUrl } from '../graph/address.js'
import { extensionOf } from '../workspace/paths.js'
import { commentsMatching, withoutIgnored } from './ignore-comments.js'
import type { Findings, Job } from './page.js'

const YAML_COMMENT = /#[ \t]*(hpurl-ignore.*)/g
const TEMPLATE = /(?<!\$)\{\{|\{%|<%/
const SCRIPT_COMMENT = /^[ \t]*\/[/*]/m
const SCHEMA_ID = /\$id["']?\s*:\s*["']?(https?:[^\s"']+)/

/** Beside an `$id`, a reference without an extension names a published schema, and no file. */
const isSchemaName = (href: string): boolean => /^[^#]/.test(href) && !extensionOf(href.replace(/#.*/s, ''))

async function linksIn(text: string, { path }: Job): Promise<Findings> {
  const type = extensionOf(path)
  const id = resolveUrl(SCHEMA_ID.exec(text)?.[1] ?? '')
  const document = await openDocument(text, { type })
  try {
    const links = (await document.links()).map(({ href, line = 1, column = 1 }) => ({
      href: (id && isSchemaName(href) ? (resolveUrl(href, id)?.href ?? href) : href).replaceAll('\0', '%00'),
      line,
      column,
    }))
    return { links: withoutIgnored(links, commentsMatching(YAML_COMMENT, text), text), ids: [] }
  } finally {
    await document.close()
  }
}

/** The links of a notebook, and each `$ref` of JSON or YAML. */
export async function readData(text: string, job: Job): Promise<Findings> {
  try {
    return await linksIn(text, job)
  } catch (error) {
    const type = extensionOf(job.path)
    const isOtherType = TEMPLATE.test(text) || (type === '.json' && SCRIPT_COMMENT.test(text))
    if (type === '.ipynb' || !isOtherType) throw error
    return { links: [], ids: [], isOtherType }
  }
}
