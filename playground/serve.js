import { serve } from '../scripts/site.js'
import { buildPlayground } from './site.js'

const { url } = await serve(await buildPlayground(), Number(process.env.PORT ?? 4000))
console.log(`The playground is at ${url}`)
