import { update } from 'hpurl'
import { generateKeyPair, privateKeyFromSeed, sign } from 'hpurl/sign'
import { expect, test } from 'vitest'

const { privateKey, publicKey } = await generateKeyPair()
const INVITATION = 'https://app.example/join?from=mail#?team=owls&role=viewer'

export function signingTests(tab, user) {
  const uncovered = () =>
    tab.until(() =>
      [...document.querySelectorAll('[data-covered=false] code')].map((code) => code.textContent),
    )

  test('signing lights up the scope, an edit fails, and the key stays out of the address', async () => {
    await user.open('tab=sign')
    await user.paste('#private-key', privateKey)
    await user.press('Make a key')
    await user.field('#private-key').toBe(privateKey)
    await tab.page.click('[value=search]')
    await uncovered().toEqual(['?lang=en'])
    await user.press('Sign the link')
    await tab.text('#verdict').toMatch(/^Verified/)
    await tab
      .text('#canonical')
      .toBe('https://shop.example:/birds?#results?!=95&page=2&q=snowy+owl&sort=price')
    await tab.text('#page-key').toContain(publicKey)
    await user.paste('#link', (await user.read('#link')).replace('page=2', 'page=3'))
    await tab.text('#verdict').toMatch(/^Not verified.*BAD_SIGNATURE/)
    await tab.text('#sign-note').toBe('')

    await user.paste('#public-key', privateKey)
    await tab.text('#verdict').toContain('not a private key')
    const body = privateKey.split('\n')[1]
    await user.paste('#origin', body)
    await user.paste('#path', JSON.stringify({ kty: 'OKP', d: 'D'.repeat(43) }))
    await user.paste('#link', `#?key=${encodeURIComponent(privateKey)}`)
    expect(await user.everythingStored()).not.toMatch(/PRIVATE|MC4CAQ|DDDD/)
    await user.reload()
    await tab.text('#link-kept').toContain('was not kept')
  })

  test('a trusted key outlasts signing and examples, until the reader gives it up', async () => {
    await user.open('tab=sign')
    await user.paste('#public-key', publicKey)
    await user.paste('#link', (await sign(INVITATION, privateKey)).replace('viewer', 'admin'))
    await user.press('Sign the link')
    await tab.text('#sign-note').toContain('The old signature is replaced')
    await tab.text('#verdict').toMatch(/^Not verified/)
    await user.press('Signed')
    await tab.text('#advice').toContain('Yours was kept')
    await user.field('#public-key').toBe(publicKey)
    await user.press('Trust this page')
    await tab.text('#verdict').toMatch(/^Verified/)
    await user.back()
    await user.field('#public-key').toBe(publicKey)
    await tab.text('#verdict').toMatch(/^Not verified/)
  })

  test("the page's own link outlasts an example, and a key from the address is not called its own", async () => {
    await user.open('tab=sign')
    await user.press('Sign the link')
    await tab.text('#verdict').toMatch(/^Verified Nothing.*this page signed with/)
    const own = await user.read('#link')
    await user.press('Damaged by mail')
    await tab.text('#verdict').toMatch(/^Not verified/)
    await user.paste('#link', own)
    await tab.text('#verdict').toMatch(/^Verified Nothing/)
    await user.press('Signed')
    await tab.text('#verdict').toContain('It expires on')
    await user.reload()
    await tab.text('#verdict').toMatch(/^Verified, by an unknown key.*came with/)
  })

  test('coverage is that of the signature, and the verdict names what it leaves out', async () => {
    await user.open('tab=sign&scope=0')
    await user.paste('#public-key', publicKey)
    const link = await sign(INVITATION, privateKey, { scope: ['path'] })
    await user.paste('#link', link.replace('app.example', 'other.example'))
    await tab.page.click('[value=hostname]')
    await tab.text('#verdict').toMatch(/^Verified in part.*hostname/)
    await uncovered().toEqual(['https://', 'other.example', '?from=mail', '#'])
    await user.paste('#origin', 'https://other.example')
    await tab.text('#verdict').toMatch(/^Not allowed here.*does not cover/)
  })

  test('a link opens only where it is allowed', async () => {
    await user.open('tab=sign')
    await user.paste('#public-key', publicKey)
    await user.paste('#link', await sign(INVITATION, privateKey))
    await user.paste('#origin', 'not an origin')
    await tab.text('#verdict').toContain('Write an allowed origin as')
    await user.paste('#origin', 'https://shop.example https://app.example')
    await tab.text('#verdict').toMatch(/^Verified.*opens where you allow/)
    await user.paste('#path', 'reset')
    await tab.text('#verdict').toContain('Write an allowed path')
    await user.paste('#path', '/reset')
    await tab.text('#verdict').toMatch(/^Not allowed here.*\/reset/)
    await user.press('Allow any')
    await tab.text('#verdict').toMatch(/^Verified/)
  })

  test.each([
    ['escaped as HTML', (link) => link.replaceAll('&', '&amp;')],
    ['with its # escaped', (link) => link.replace('#', '%23')],
  ])('a link %s is diagnosed, and repaired only when the reader asks', async (_, damage) => {
    const link = await sign(INVITATION, privateKey)
    await user.open('tab=sign')
    await user.paste('#link', damage(link))
    await tab.text('#advice').toContain('What happened to this link')
    await tab.text('#repaired').toBeFalsy()
    await user.paste('#public-key', publicKey)
    await tab.text('#repaired').toBe(link)
    await tab.text('#verdict').toMatch(/^Not verified/)
    await user.field('#link').toBe(damage(link))
    await user.press('Use the repaired link')
    await tab.text('#verdict').toMatch(/^Verified/)
    await tab.text('#advice').toBe('')
  })

  test('by keyboard alone at 375 px, a link is signed and the verdict is in sight', async () => {
    await user.open('', 375)
    await tab.page.focus('#tab-read')
    await user.keys('ArrowRight', 'Tab', 'Enter')
    await user.field('#private-key').toContain('BEGIN PRIVATE KEY')
    await tab.text('#private-key-note').toContain('gone when you reload')
    await user.keys(...Array(12).fill('Tab'))
    expect(await tab.run(() => document.activeElement.id)).toBe('sign-link')
    await user.keys('Enter')
    await tab.text('#verdict').toMatch(/^Verified/)
    const inSight = () =>
      ['verdict', 'sign-note'].map((id) => {
        const { top, bottom } = document.getElementById(id).getBoundingClientRect()
        return top >= 0 && bottom <= innerHeight
      })
    await tab.until(inSight).toEqual([true, true])
  })

  test('at 375 px the verdict never covers the focus', async () => {
    await user.open('tab=sign', 375)
    await user.press('Tampered')
    await tab.text('#verdict').toContain('BAD_SIGNATURE')
    await tab.page.focus('#path')
    const isFocusSeen = () => {
      const { x, y, width } = document.activeElement.getBoundingClientRect()
      return !document.getElementById('verdict').contains(document.elementFromPoint(x + width / 2, y + 4))
    }
    await tab.page.keyboard.down('Shift')
    for (let step = 0; step < 16; step++) {
      await user.keys('Tab')
      await tab.until(isFocusSeen).toBe(true)
    }
    await tab.page.keyboard.up('Shift')
  })

  test("no tracker is blamed for the signer's own parameter, or for a packed value", async () => {
    const link = await sign('https://app.example/?utm_source=mail#?role=viewer', privateKey)
    await user.open('tab=sign')
    await user.paste('#link', link)
    await tab.text('#verdict').toContain('not checked')
    await tab.text('#advice').toBe('')
    await user.paste('#public-key', publicKey)
    await user.paste('#link', link.replace('viewer', 'admin'))
    await tab.text('#verdict').toContain('BAD_SIGNATURE')
    await tab.text('#advice').toBe('')
    await user.paste('#link', update(link, { doc: 'jMQ' }))
    await tab.text('#advice li').toBe('A parameter seems to have been added after the link was signed.')
  })

  test("a public key in the private key's box gets a message, and the link stays", async () => {
    const link = await sign(INVITATION, privateKey, { embedKey: true })
    await user.open('tab=sign')
    await user.paste('#link', link)
    await user.paste('#private-key', publicKey)
    await tab.text('#private-key-note').toContain('That is a public key')
    await user.reload()
    await user.field('#link').toBe(link)
  })

  test('a key that starts with a zero byte signs, or is blamed in place of the browser', async () => {
    await user.open('tab=sign')
    await user.paste('#private-key', await privateKeyFromSeed(`00${'7f'.repeat(31)}`))
    await user.press('Sign the link')
    await tab.text('#sign-note').toMatch(tab.name === 'webkit' ? /^Signed|refuses this key/ : /^Signed/)
  })

  test('the choices for the next signature are kept, and the public key can be copied', async () => {
    await user.open('tab=sign')
    await tab.page.select('#expires', '7d')
    await tab.page.click('#embed-key')
    await user.reload()
    await user.paste('#private-key', privateKey)
    await user.press('Sign the link')
    await user.field('#link').toMatch(/_exp=\d+&@=/)
    await tab.run(() => {
      navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text })
    })
    await user.press('Copy the public key')
    await tab.until(() => window.copied).toBe(publicKey)
  })
}
