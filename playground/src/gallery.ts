import { update } from 'hpurl'
import { pack } from 'hpurl/pack'
import { generateKeyPair, type SignOptions, sign } from 'hpurl/sign'
import { button, byId } from './dom.js'
import { report } from './notes.js'
import { ownKeys } from './sign/trust.js'
import { change, current, FIRST_LINK, type State } from './state/state.js'

interface Invitation extends SignOptions {
  host?: string
  /** What happens to the link after it is signed. */
  edit?: (link: string) => string
}

async function invitation({
  host = 'app.example',
  edit = (link) => link,
  ...options
}: Invitation): Promise<Partial<State>> {
  const { privateKey, publicKey } = await generateKeyPair()
  const link = await sign(`https://${host}/join?from=mail#invite?team=owls&role=viewer`, privateKey, options)
  ownKeys.add(publicKey)
  return { tab: 'sign', link: edit(link), pageKey: publicKey }
}

const inSample = (fileName: string, fragment: string): Partial<State> => ({
  tab: 'file',
  fileName,
  fileId: '',
  fileType: '',
  delimiter: '',
  link: `${fileName}#${fragment}`,
})

const EXAMPLES: Record<string, () => Partial<State> | Promise<Partial<State>>> = {
  'App state': () => ({ link: FIRST_LINK }),
  Signed: () => invitation({ expiresIn: '7d', scope: 95 }),
  Tampered: () => invitation({ edit: (link) => link.replace('viewer', 'admin') }),
  'Damaged by mail': () => invitation({ edit: (link) => `${link.replaceAll('&', '&amp;')}.` }),
  'Wrong site': async () => ({
    ...(await invitation({ host: 'staging.example' })),
    origin: current().origin || 'https://app.example',
  }),
  Expired: () => invitation({ expiresAt: new Date(Date.now() - 3_600_000) }),
  Packed: () => ({
    tab: 'values',
    link: update('https://play.example/', { doc: pack({ song: 'tu-whit tu-whoo '.repeat(20) }) }),
  }),
  Quote: () => inSample('owls.html', ':~:text=fly%20almost%20without%20a%20sound'),
  'CSV cells': () => inSample('birds.csv', 'cell=3,1-4,2'),
  'JSON value': () => inSample('survey.json', '/counts/1'),
  Markdown: () => inSample('guide.md', 'getting-there'),
  YAML: () => inSample('hides.yaml', '/hides/1/birds'),
  Lines: () => inSample('notes.txt', 'L4-L5'),
  Video: () => ({ link: 'https://media.example/owl.mp4#t=01:30,01:45&xywh=percent:25,25,50,50?captions=fi' }),
  PDF: () => ({ link: 'https://docs.example/survey.pdf#page=12&zoom=150' }),
  Map: () => ({ link: 'https://maps.example/#map=12/60.17/24.94' }),
}

export function setUpGallery(): void {
  for (const [title, example] of Object.entries(EXAMPLES)) {
    const show = async (): Promise<string> => {
      change({ tab: 'read', ...(await example()) })
      return ''
    }
    byId('gallery').append(button(title, () => report('link-note', show)))
  }
}
