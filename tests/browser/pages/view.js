import { defineParams, integer, string } from 'hpurl/schema'
import { verify } from 'hpurl/sign'
import { createSignedStore } from 'hpurl/store'

export const search = defineParams({ q: string({ default: '' }) })
export const counter = defineParams({ n: integer({ default: 0 }) })
export const view = defineParams({ q: string({ default: '' }), n: integer({ default: 0 }) })
// The public test key of the vectors.
export const signed = createSignedStore(counter, (link) =>
  verify(link, '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo'),
)
