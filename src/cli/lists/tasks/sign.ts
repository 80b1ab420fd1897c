import { type SignOptions, sign } from '../../../sign/sign.js'
import type { Operation, Task } from '../batch.js'

interface Settings {
  key: string
  options: SignOptions
}

const REPLACEMENT = /%EF%BF%BD/gi
const countReplacements = (link: string): number => link.match(REPLACEMENT)?.length ?? 0

export const taskFor = ({ key, options }: Settings): Task => ({
  async run(link, line) {
    const signed = await sign(link, key, options)
    if (!signed.includes('%EF%BF%BD') || countReplacements(signed) <= countReplacements(link)) return signed
    const message = `line ${line}: Bytes that are not UTF-8 were replaced by U+FFFD; write ü as %C3%BC, not %FC`
    return { output: signed, failed: false, message }
  },
})

export const signing = (settings: Settings): Operation => ({
  task: taskFor(settings),
  recipe: { module: import.meta.url, settings },
  warnsOfDoubts: true,
})
