import { update } from 'hpurl'
import { pack } from 'hpurl/pack'
import { generateKeyPair, type SignOptions, sign } from 'hpurl/sign'
import { byId, element, messageOf, note } from './dom.js'
import { change, FIRST_LINK, type State } from './state.js'

async function invitation(options: SignOptions, edit = (link: string) => link): Promise<Partial<State>> {
  const { privateKey, publicKey } = await generateKeyPair()
  const link = await sign(
    'https://app.example/join?from=mail#invite?team=owls&role=viewer',
    privateKey,
    options,
  )
  return { tab: 'sign', link: edit(link), publicKey }
}

const inSample = (sample: string, fragment: string): Partial<State> => ({
  tab: 'file',
  sample,
  link: `${sample}#${fragment}`,
})

const EXAMPLES: Record<string, () => Partial<State> | Promise<Partial<State>>> = {
  'App state': () => ({ link: FIRST_LINK }),
  Signed: () => invitation({ expiresIn: '7d', scope: 95 }),
  Tampered: () => invitation({}, (link) => link.replace('viewer', 'admin')),
  Expired: () => invitation({ expiresAt: new Date(Date.now() - 3_600_000) }),
  Packed: () => ({
    tab: 'values',
    link: update('https://play.example/', { doc: pack({ song: 'tu-whit tu-whoo '.repeat(20) }) }),
  }),
  Quote: () => inSample('owls.html', ':~:text=fly%20almost%20without%20a%20sound'),
  'CSV cells': () => inSample('birds.csv', 'cell=3,1-4,2'),
  'JSON value': () => inSample('survey.json', '/counts/1'),
  Lines: () => inSample('notes.txt', 'L4-L5'),
  Video: () => ({ link: 'https://media.example/owl.mp4#t=01:30,01:45&xywh=percent:25,25,50,50?captions=fi' }),
  PDF: () => ({ link: 'https://docs.example/survey.pdf#page=12&zoom=150' }),
  Map: () => ({ link: 'https://maps.example/#map=12/60.17/24.94' }),
}

export function setUpGallery(): void {
  for (const [title, example] of Object.entries(EXAMPLES)) {
    const show = async (): Promise<void> => {
      try {
        change({ tab: 'read', scope: 127, ...(await example()) }, 'push')
      } catch (error) {
        note('link-note', messageOf(error), true)
      }
    }
    byId('gallery').append(element('button', { type: 'button', onclick: show }, title))
  }
}
