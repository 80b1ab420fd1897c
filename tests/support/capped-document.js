// node capped-document.js FILE QUESTION ARGUMENT: asks one question, and prints the answer with the peak memory.
import { readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { HpurlError } from 'hpurl'
import { openDocument } from 'hpurl/documents'

const [file, question, argument] = process.argv.slice(2)
let answer
try {
  const document = await openDocument(readFileSync(file), { type: extname(file) })
  const result = await document[question](argument)
  answer = result.status ?? (Array.isArray(result) ? result.length : result)
} catch (error) {
  if (!(error instanceof HpurlError)) throw error
  answer = error.code
}
console.log(JSON.stringify({ answer, megabytes: Math.round(process.resourceUsage().maxRSS / 1024) }))
