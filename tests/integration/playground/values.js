import { pack } from 'hpurl/pack'
import { generateKeyPair } from 'hpurl/sign'
import { expect, test } from 'vitest'

export function valueTests(tab, user) {
  test('what is packed comes back as it was typed', async () => {
    await user.open('tab=values')
    await user.paste('#pack-value', 'la '.repeat(200))
    await tab.text('#pack-sizes').toMatch(/Percent-encoded: 1,006 characters.*Packed: \d\d characters/)
    for (const text of ['{"id":1790123456789012345}', '{"a":1,"a":2}', '"quoted"', '[\n  1,\n  "a b"\n]']) {
      await user.paste('#pack-value', text)
      await user.press('Pack into')
      await tab.text('#unpacked pre').toBe(text)
    }
    await tab.text('#pack-note').toContain('as JSON')

    await user.paste('#link', `#?state=${pack('theirs')}&doc=${pack('la '.repeat(200)).slice(0, -6)}`)
    await tab.text('#unpacked').toMatch(/“state” holdstheirs.*cut short/)
    await user.field('#pack-value').toContain('a b')
    await user.paste('#pack-value', (await generateKeyPair()).privateKey)
    await user.press('Pack into')
    await tab.text('#pack-note').toContain('Seal it instead')
  })

  test('a value is sealed and unsealed, and neither it nor its key is stored', async () => {
    await user.open('tab=values')
    await user.press('Unseal')
    await tab.text('#seal-note').toContain('The link has no sealed value')
    await user.paste('#seal-value', '[1.10, "hush"]')
    await user.press('Seal into')
    await tab.text('#seal-key-note').toContain('save it now')
    const [key, link] = [await user.read('#seal-key'), await user.read('#link')]
    await user.paste('#link', `${link}&key=${key}`)
    await user.paste('#link', 'K'.repeat(43))
    expect(await user.everythingStored()).not.toMatch(new RegExp(`hush|KKKK|${key}`))

    await user.paste('#link', link)
    await user.reload()
    for (const [typed, answer] of [
      ['', 'Paste the sealing key'],
      ['a password', 'That is not a sealing key'],
      ['A'.repeat(43), 'It does not open'],
      [key, '[1.10, "hush"]'],
    ]) {
      await user.paste('#seal-key', typed)
      await user.press('Unseal')
      await tab.text('#seal-note').toContain(answer)
    }
    await user.paste('#link', '#?other=1')
    await tab.text('#seal-note').toBe('')
  })

  test('JSON with a field named d is no key', async () => {
    await user.open('tab=values')
    await user.paste('#pack-value', JSON.stringify({ d: 'D'.repeat(43) }))
    await user.press('Pack into')
    await tab.text('#pack-note').toContain('as JSON')
  })
}
