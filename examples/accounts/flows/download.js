// The download: a file for whoever has the link, three times.
import { readFile } from 'node:fs/promises'
import { defineParams, oneOf } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { requireVisitor } from '../users.js'
import { statusIfUsable } from './preview.js'

const FOLDER = new URL('../../documents/', import.meta.url)

export function download({ origin, keys, database, send }) {
  const downloads = createIssuer({
    url: `${origin}/download`,
    purpose: 'download',
    params: defineParams({ file: oneOf(['birds.csv', 'notes.txt']) }),
    required: ['file'],
    privateKey: keys.privateKey,
    ledger: database.ledger,
    expiresIn: '1d',
  })

  return {
    async 'POST /download/ask'({ request, form }) {
      const { email } = requireVisitor(database, request)
      const link = await downloads.issue({ file: form.get('file') }, { uses: 3 })
      send({ to: email, subject: 'Your file', link })
      return 'Look in your mail.'
    },

    async 'POST /download/preview'({ link }) {
      const { values, usesLeft } = await statusIfUsable(downloads, link)
      return `Download ${values.file}? Downloads left: ${usesLeft}.`
    },

    async 'POST /download'({ link }) {
      const { file } = (await downloads.check(link)).values
      // First, so that a file which cannot be read costs no use.
      const contents = await readFile(new URL(file, FOLDER))
      await downloads.redeem(link)
      const headers = {
        'content-type': 'application/octet-stream',
        'content-disposition': `attachment; filename="${file}"`,
      }
      return new Response(contents, { headers })
    },
  }
}
