// SMPTE time codes, hours:minutes:seconds:frames, to and from seconds.

export const FRAME_RATES = { 'smpte-25': 25, 'smpte-30': 30, 'smpte-30-drop': 30000 / 1001 }
export type Smpte = keyof typeof FRAME_RATES

const SMPTE = /^(\d+):([0-5]\d):([0-5]\d)(?::(\d\d(?:\.\d\d)?))?$/

export function smpteSeconds(text: string, format: Smpte): number {
  const [, hours, minutes, seconds = Number.NaN, frame = 0] =
    SMPTE.exec(text)?.map((part) => (part ? +part : undefined)) ?? []
  const nominalRate = Math.round(FRAME_RATES[format])
  const allMinutes = Number(hours) * 60 + Number(minutes)
  // Drop-frame skips labels 00 and 01 in each minute but every tenth.
  const drops = format === 'smpte-30-drop'
  if (frame >= nominalRate || (drops && allMinutes % 10 && seconds === 0 && frame < 2)) return Number.NaN
  const skipped = drops ? 2 * (allMinutes - Math.floor(allMinutes / 10)) : 0
  return ((allMinutes * 60 + seconds) * nominalRate + frame - skipped) / FRAME_RATES[format]
}

export function smpteLabel(time: number, format: Smpte): string {
  const hundredths = Math.round(time * FRAME_RATES[format] * 100)
  let frames = Math.floor(hundredths / 100)
  if (format === 'smpte-30-drop') {
    const [TEN_MINUTES, MINUTE] = [17982, 1798]
    frames +=
      18 * Math.floor(frames / TEN_MINUTES) +
      2 * Math.max(0, Math.floor(((frames % TEN_MINUTES) - 2) / MINUTE))
  }
  const rate = Math.round(FRAME_RATES[format])
  const seconds = Math.floor(frames / rate)
  const two = (value: number): string => `${Math.floor(value)}`.padStart(2, '0')
  const subframe = hundredths % 100 ? `.${two(hundredths % 100)}` : ''
  return `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}:${two(frames % rate)}${subframe}`
}
