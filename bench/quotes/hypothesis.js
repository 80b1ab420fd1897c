// Hypothesis's matcher is in no package. HPURL_HYPOTHESIS names a module that exports its `matchQuote`.
import { pathToFileURL } from 'node:url'

const path = process.env.HPURL_HYPOTHESIS
if (!path) console.error('HPURL_HYPOTHESIS is not set, so hpurl is measured alone')

export const matchQuote = path ? (await import(pathToFileURL(path))).matchQuote : undefined
