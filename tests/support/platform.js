/** The plain twin of the readers: what the specification says to do. */
export function platformEntries(link, base = 'https://base.example/') {
  const { hash } = new URL(link, base)
  return hash.includes('?') ? [...new URLSearchParams(hash.slice(hash.indexOf('?')))] : []
}

/** The code of the HpurlError that `work` throws or rejects with, or 'ok'. Any other error fails the test. */
export async function codeOf(work) {
  try {
    await (typeof work === 'function' ? work() : work)
    return 'ok'
  } catch (error) {
    if (error.name !== 'HpurlError') throw error
    return error.code
  }
}
