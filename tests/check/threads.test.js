import { spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { readAll } from '../../dist/check/threads.js'
import { enter } from '../support/sites.js'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** Reads 200 pages with one worker, which runs `script`. */
async function readWith(script) {
  enter({
    'a.html': '<a href=b.html>',
    'worker.mjs': `import { parentPort } from 'node:worker_threads'\n${script}`,
  })
  const jobs = Array.from({ length: 200 }, () => ({ path: resolve('a.html'), syntax: 'html' }))
  const indexes = []
  await readAll(jobs, 2, (_, index) => indexes.push(index), pathToFileURL('worker.mjs'))
  return indexes.sort((a, b) => a - b)
}

test.each([
  ['throws', 'throw new Error("no memory")', 'no memory'],
  ['exits', 'parentPort.on("message", () => process.exit(3))', 'it exited with code 3'],
])('a worker that %s fails the check with the cause', async (_, script, cause) => {
  await expect(readWith(script)).rejects.toThrow(`A thread that read files failed: ${cause}`)
})

test('a second failure, while the pool stops, is no crash', async () => {
  enter({ 'a.html': '', 'worker.mjs': 'throw new Error("no memory")' })
  const script = `
    import { readAll } from ${JSON.stringify(pathToFileURL(`${ROOT}dist/check/threads.js`))}
    const jobs = Array(999).fill({ path: 'a.html', syntax: 'html' })
    await readAll(jobs, 5, () => {}, new URL(${JSON.stringify(pathToFileURL('worker.mjs'))})).catch(({ code }) => console.log(code))`
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' })
  expect([run.stdout, run.stderr, run.status]).toEqual(['BAD_DOCUMENT\n', '', 0])
})

test('with a worker, each page is handed over once', async () => {
  const worker = JSON.stringify(pathToFileURL(`${ROOT}dist/check/hpurl-worker.js`))
  expect(await readWith(`import ${worker}`)).toEqual([...Array(200).keys()])
})

test.each(['esm', 'cjs'])('hpurl/check runs in a script that is bundled as %s', async (format) => {
  enter({
    'docs/a.md': '# Owls\n\n[x](#owls) [x](#hawks) [x](a.csv#row=9)',
    'docs/a.csv': 'a,b\n',
  })
  // Enough to read that a worker would start, if the bundle had one.
  mkdirSync('docs/pages')
  for (let page = 0; page < 70; page++) writeFileSync(`docs/pages/${page}.html`, ' '.repeat(1e6))
  const outfile = resolve(format === 'esm' ? 'out/script.mjs' : 'out/script.cjs')
  await build({
    stdin: {
      resolveDir: ROOT,
      contents: `import { check } from 'hpurl/check'
        check('docs', { jobs: 2 }).then(({ problems }) => console.log(problems.map(({ link }) => link).join()))`,
    },
    bundle: true,
    platform: 'node',
    format,
    outfile,
    logLevel: 'error',
  })
  const run = spawnSync(process.execPath, [outfile], { encoding: 'utf8' })
  expect([run.stderr, run.stdout]).toEqual(['', '#hawks,a.csv#row=9\n'])
})
