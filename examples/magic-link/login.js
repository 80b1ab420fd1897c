import { offerLink } from '../link-page.js'
import { post } from '../post.js'

offerLink({ preview: (link) => post('previews', link), use: (link) => post('sessions', link) })
