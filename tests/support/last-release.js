import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'esbuild'

const RELEASE = 'fd6a968c733e7bfa0bfba7cb7f7f2d06e9a42f8c'

/** `hpurl/server` and `hpurl/schema` of version 0.2, built from git's history. */
export async function lastRelease() {
  const folder = mkdtempSync(join(tmpdir(), 'hpurl-release-'))
  try {
    const parts = ['base', 'core', 'schema', 'server', 'sign'].map((name) => `src/${name}`)
    execFileSync('tar', ['-x', '-C', folder], { input: execFileSync('git', ['archive', RELEASE, ...parts]) })
    const contents = "export * from './src/server/index.ts'; export * from './src/schema/index.ts'"
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: folder },
      alias: { '#ed25519': join(folder, 'src/sign/ed25519-node.ts') },
      bundle: true,
      format: 'esm',
      platform: 'node',
      write: false,
    })
    return await import(
      `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
    )
  } finally {
    rmSync(folder, { recursive: true })
  }
}
