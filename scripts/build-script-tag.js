// One file for a page with no bundler. It defines the global `hpurl`, as a classic script or as a module.
import { build } from 'esbuild'

const contents = `
  import * as core from './dist/core/index.js'
  import * as schema from './dist/schema/index.js'
  import { verify } from './dist/sign/index.js'
  import * as store from './dist/store/index.js'
  globalThis.hpurl = { ...core, ...schema, ...store, verify }`

export const buildScriptTag = () =>
  build({
    stdin: { contents, resolveDir: '.' },
    outfile: 'dist/hpurl.global.js',
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
  })
